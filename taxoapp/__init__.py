"""Settings, URLs and the entry point: wiring only."""
