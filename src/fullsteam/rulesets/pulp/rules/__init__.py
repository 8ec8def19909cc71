"""The rulebook: a module for each chapter, which declares its rules and applies them."""
