"""Every judgement of what is wise: the defaults of prompts, the bot, and guesses at the unseen."""
