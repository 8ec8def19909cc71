"""The rule sets that come with Full Steam. They are found by entry point, never imported."""
