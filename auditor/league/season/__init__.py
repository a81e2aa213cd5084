"""The season: the league file, points, standings, money, and results that have been posted."""
