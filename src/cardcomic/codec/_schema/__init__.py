"""JSON Schemas and TypeScript declarations, made from the forms."""
