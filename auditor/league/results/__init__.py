"""One game's result: places, prizes, nets, points, rulings and posting."""
