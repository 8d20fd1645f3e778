"""What both text and pictures say of a table. Each `book` has the view's names."""
