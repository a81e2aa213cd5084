-- Amounts are hundredths of the log's unit, and times are UTC. There are no keys or indexes: in DuckDB they
-- multiply an import's time and size, and a game is always replaced whole.

-- Who wrote this database. A change to a primary table (journal, claims, sources, inbox) needs a step in formats.py.
CREATE TABLE floorcall (format INTEGER, release VARCHAR, code_hash VARCHAR);

-- What people typed, as JSON (auditor/league/journal.py). Rows are only ever added, and no audit touches them.
CREATE TABLE journal (entry INTEGER, made_at TIMESTAMP, author VARCHAR, body VARCHAR);

-- Files that state a result and hold no hands. `body` is what was read from the text, as JSON.
CREATE TABLE claims (source VARCHAR, name VARCHAR, imported_at TIMESTAMP, text VARCHAR, body VARCHAR[]);

-- What players have sent (auditor/intake/inbox/). No result reads it. `packed_data` is a log's bytes, compressed.
CREATE TABLE inbox (
    item VARCHAR, sent_at TIMESTAMP, sender VARCHAR, name VARCHAR, kind VARCHAR, note VARCHAR, hand VARCHAR,
    step INTEGER, file VARCHAR, source VARCHAR, packed_data BLOB
);

-- The logs. Every table after this one is derived from them, and is rebuilt by each audit.
-- `packed_text` is UTF-8, compressed with Zstandard.
CREATE TABLE sources (source VARCHAR, name VARCHAR, imported_at TIMESTAMP, audited_under VARCHAR, packed_text BLOB);

-- The keys of a source's hands, and marks of its games, by which a new file finds its relatives.
CREATE TABLE links (source VARCHAR, link VARCHAR);

CREATE TABLE games (
    game VARCHAR, site VARCHAR, title VARCHAR, kind VARCHAR, kind_guessed BOOLEAN, unit VARCHAR, tournament VARCHAR,
    buy_in VARCHAR, started_at TIMESTAMP, ended_at TIMESTAMP, profile VARCHAR, rules VARCHAR,
    declared VARCHAR  -- stands for what the organiser had declared about it when it was audited
);
CREATE TABLE game_sources (game VARCHAR, source VARCHAR);

CREATE TABLE hands (
    game VARCHAR, hand VARCHAR, number VARCHAR, table_number INTEGER, source VARCHAR, line INTEGER,
    started_at TIMESTAMP, ended_at TIMESTAMP, variant VARCHAR, betting_limit VARCHAR, unit VARCHAR,
    level VARCHAR, small_blind BIGINT, big_blind BIGINT, ante BIGINT, button INTEGER,
    small_blind_seat INTEGER, big_blind_seat INTEGER, board VARCHAR, pot BIGINT, rake BIGINT,
    counted BOOLEAN,   -- it was played to the end, and its chips can be added up
    replayed BOOLEAN,  -- its betting was followed too
    ordinal INTEGER,   -- within the game
    after_gap BOOLEAN, verdict VARCHAR,
    former_keys VARCHAR[]  -- those that its poorer copies would have alone; null if there are none
);
-- The hands as they were split from their files: compressed JSON, a block at a time (hand_texts.py).
CREATE TABLE hand_texts (game VARCHAR, first_ordinal INTEGER, last_ordinal INTEGER, packed_hands BLOB);
CREATE TABLE seats (
    game VARCHAR, hand VARCHAR, seat INTEGER, player VARCHAR, player_id VARCHAR, stack BIGINT, net BIGINT, won BIGINT,
    folded BOOLEAN, cards VARCHAR, shown BOOLEAN,
    PLAY_COLUMNS  -- one for each field of Play, in auditor/replay/spots.py
);
-- A run of hands through which one player's stack changed by play alone. Results are worked out from these.
CREATE TABLE stays (
    game VARCHAR, player_id VARCHAR, player VARCHAR, first_hand VARCHAR, last_hand VARCHAR, hands INTEGER, net BIGINT,
    first_stack BIGINT,
    last_stack BIGINT,   -- at the start of the last hand
    last_ante BIGINT,    -- paid in it for the whole table
    final_stack BIGINT,  -- at its end
    position INTEGER,    -- in the last hand, from the button's left
    gaps INTEGER,        -- in this table's log before the stay
    opens_table BOOLEAN, next_hand_at TIMESTAMP, gap_follows BOOLEAN, closes_table BOOLEAN
);
-- The chip account: every change to a stack but the hands' own nets. checks/game/changes.py lists the causes.
CREATE TABLE stack_changes (
    game VARCHAR, step INTEGER, player_id VARCHAR, player VARCHAR, cause VARCHAR, before BIGINT, after BIGINT,
    hand VARCHAR,   -- among whose lines it shows
    line INTEGER,
    kind VARCHAR,   -- of the event on that line; null for a player who is just not seen again
    since VARCHAR   -- the player's last hand before it
);
CREATE TABLE actions (
    game VARCHAR, hand VARCHAR, step INTEGER, line INTEGER, street INTEGER, player VARCHAR, kind VARCHAR,
    paid BIGINT, all_in BOOLEAN,
    to_call BIGINT,  -- null for a post, and for the automatic fold of a player who is sitting out
    can_raise BOOLEAN
);
-- One row for each share that the rules give, whatever the log paid.
CREATE TABLE pots (
    game VARCHAR, hand VARCHAR, pot INTEGER, run INTEGER, half VARCHAR, eligible VARCHAR[], player VARCHAR,
    amount BIGINT, winning_hand VARCHAR
);
CREATE TABLE room_events (
    game VARCHAR, hand VARCHAR, step INTEGER, moment VARCHAR, source VARCHAR, line INTEGER, happened_at TIMESTAMP,
    kind VARCHAR, player VARCHAR, player_id VARCHAR, other VARCHAR, amount BIGINT, before BIGINT, prize BIGINT,
    place INTEGER, detail VARCHAR
);
CREATE TABLE findings (
    game VARCHAR, hand VARCHAR, step INTEGER, code VARCHAR, severity VARCHAR, profile VARCHAR, source VARCHAR,
    line INTEGER, player VARCHAR, expected BIGINT, actual BIGINT, message VARCHAR, citation VARCHAR,
    quoted_lines INTEGER[], quoted_texts VARCHAR[], other_source VARCHAR, other_line INTEGER, other_text VARCHAR,
    debts VARCHAR,   -- JSON: the payer, the payee and the amount of each
    cards VARCHAR[]  -- those that the message gives away; null if its check does not say
);

-- The views are the documented interface. Their amounts are exact decimals in the log's own unit.
CREATE OR REPLACE MACRO exact(amount) AS amount::DECIMAL(20, 0) * 0.01;

CREATE OR REPLACE VIEW v_games AS
SELECT game, site, title, kind, games.unit, games.started_at, games.ended_at, profile, count(*) AS hands,
    count(*) FILTER (verdict = 'clean') AS clean,
    count(*) FILTER (verdict = 'violating') AS violating,
    count(*) FILTER (verdict = 'unverified') AS unverified
FROM games JOIN hands USING (game) GROUP BY ALL;

CREATE OR REPLACE VIEW v_hands AS
SELECT game, hand, number, ordinal, started_at, variant, betting_limit, unit, exact(small_blind) AS small_blind,
    exact(big_blind) AS big_blind, board, exact(pot) AS pot, exact(rake) AS rake, verdict, name AS file, line
FROM hands JOIN sources USING (source);

CREATE OR REPLACE VIEW v_seats AS
SELECT game, hand, seat, player, player_id, exact(stack) AS stack, exact(net) AS net, exact(won) AS won, cards, shown
FROM seats;

CREATE OR REPLACE VIEW v_actions AS
SELECT game, hand, step, line, (CASE variant STREET_NAMES END)[street + 1] AS street, player, kind,
    exact(paid) AS paid, all_in
FROM actions JOIN (SELECT hand, variant FROM hands) USING (hand);

CREATE OR REPLACE VIEW v_pots AS
SELECT game, hand, pot, run, half, eligible, player, exact(amount) AS amount, winning_hand FROM pots;

CREATE OR REPLACE VIEW v_findings AS
SELECT game, hand, code, severity, profile, name AS file, line, player, exact(expected) AS expected,
    exact(actual) AS actual, message
FROM findings JOIN sources USING (source);
