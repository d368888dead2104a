"""The Django app: projects, their documents and runs, and the review of what was learned."""
