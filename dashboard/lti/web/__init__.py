"""The pages of admins and teachers, and those that a platform opens."""
