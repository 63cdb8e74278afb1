"""The pages that pupils use."""
