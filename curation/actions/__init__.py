"""Every write. An action takes its actor, checks permission, and does all of its work or none."""
