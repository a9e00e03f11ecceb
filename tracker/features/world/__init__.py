"""What the campaign remembers: places, facts about anyone or anything, and quests."""
