"""Computer-run companies."""
