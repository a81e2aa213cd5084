"""Rules as data: the settings in which houses and sites differ, and the built-in profiles."""
