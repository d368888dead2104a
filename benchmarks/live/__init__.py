"""Real servers and workers, each in a throwaway folder, for the benchmarks and tests that need processes."""
