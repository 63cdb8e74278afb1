"""What a company can work out before it decides."""
