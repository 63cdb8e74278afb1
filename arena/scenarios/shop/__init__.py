"""A home-goods shop: buying for resale."""
