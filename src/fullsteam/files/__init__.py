"""What users write: scenarios and house rules, read into a rule set's own types."""
