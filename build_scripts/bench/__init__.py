"""The benchmarks. docs/speed.md gives their method and their latest figures."""
