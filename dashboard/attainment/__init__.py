"""The share of pupils who meet each learning goal. docs/teaching/attainment.md has the method."""
