"""The components: cards, and packs of them."""
