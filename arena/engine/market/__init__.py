"""What happens outside a company: demand, events, and the studies that reveal them."""
