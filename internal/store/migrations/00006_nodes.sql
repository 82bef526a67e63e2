-- +goose Up
-- The servers that share a PostgreSQL database. SQLite has one server, and no rows here.
create table nodes (
    id       text primary key,
    seen_at  bigint not null,
    up_since bigint not null -- when the last outage of all the nodes ended
);

-- The node that runs a live match's clocks and bots.
alter table matches add column host text not null default '';
create index matches_live_by_game on matches (game, created_at, id) where ended_at is null;

-- A player's one place: in a queue, or in the match that the queue led to. The key
-- is why nobody can be seated twice.
create table tickets (
    player     text primary key,
    id         text not null, -- tells one join from the next
    queue      text not null, -- empty once seated
    kind       text not null,
    needs      integer not null, -- the fewest tickets that start a table; 0 if the queue starts none
    terms      text not null,
    match_id   text not null, -- empty while queued
    joined_at  bigint not null,
    expires_at bigint -- null while the match holds the player
);
create index tickets_by_queue on tickets (queue, joined_at);

-- Who may wait for a tournament's games.
create table invitations (
    tournament text not null,
    player     text not null,
    game       text not null,
    primary key (tournament, player)
);

-- Illegal moves, which the log does not hold.
create table refusals (
    match_id text not null references matches (id) on delete cascade,
    seat     integer not null,
    turn     integer not null, -- the number of the seat's own move
    times    integer not null,
    primary key (match_id, seat, turn)
);

-- The hash of the operator's token that a node printed; empty if it printed none.
alter table nodes add column operator_hash text not null default '';

-- The node that runs a duel, and what any node needs to cancel it.
alter table duels add column host text not null default '';
alter table duels add column key_hash text not null default '';
alter table duels add column cancelled integer not null default 0;

-- The events of running duels after the first. At the end they move into the duel's own row.
create table duel_events (
    duel_id text not null,
    number  integer not null,
    event   text not null,
    primary key (duel_id, number)
);

-- Work that only one node may do at a time.
create table claims (
    name       text primary key,
    node       text not null,
    progress   text not null,
    renewed_at bigint not null
);

-- When a menu was last read, to within minutes. Pruning spares one that is in use.
alter table menus add column used_at bigint not null default 0;

-- Tournament matches that were pruned. The same match, played again, must not count twice.
create table pruned_matches (
    id text primary key
);

-- 0 for a process that only plays tournament games.
alter table nodes add column serves integer not null default 1;

-- These three are empty unless the tournament is running.
alter table tournaments add column host text not null default ''; -- the node that hands out its deals
alter table tournaments add column visitor text not null default ''; -- who started it, if it is a visitor's
alter table tournaments add column failure text not null default ''; -- why no new game may start
-- What its models have used, for the caps.
alter table tournaments add column tokens bigint not null default 0;
alter table tournaments add column cost double precision not null default 0;
create index tournaments_running on tournaments (created_at) where runner <> '';

-- The turns of models and engines in games that have not ended. They are secret.
create table tournament_turns (
    tournament_id text not null references tournaments (id) on delete cascade,
    game          integer not null, -- 0 for answers that were paid for and led to no move
    number        bigint not null,
    player        text not null,
    usage         text not null,
    moves         text not null, -- all since the game's previous row
    primary key (tournament_id, game, number)
);
