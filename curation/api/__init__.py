"""The REST API. Like the pages, it reads through queries and writes through actions."""
