"""Every judgement of what is wise: the defaults of prompts, and the tactical bot."""
