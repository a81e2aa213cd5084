"""The Lark grammars that define each text format. Data only."""
