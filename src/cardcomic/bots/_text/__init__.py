"""The bot that plays through text: what it asks, and how it reads a reply."""
