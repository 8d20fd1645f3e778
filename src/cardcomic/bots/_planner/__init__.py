"""The strong KÖ-ØP bot. `bot` makes the decisions, and each other module weighs one kind."""
