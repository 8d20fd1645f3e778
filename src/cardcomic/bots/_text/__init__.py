"""The bot that plays through text: its prompt, what it remembers, and how it reads a reply."""
