"""A comparison's report: its headline, verdicts, tables and charts."""
