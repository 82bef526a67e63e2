-- Times are Unix milliseconds. Everything here runs on SQLite and PostgreSQL alike.
-- A "player" column holds a key such as 'player:ann', 'guest:ann' or 'bot:strong'.

-- +goose Up
create table players (
    folded_name text primary key,
    name        text not null,
    token_hash  text unique, -- null once revoked
    created_at  bigint not null
);

create table matches (
    id         text primary key,
    game       text not null,
    header     text not null, -- holds the seed, which is secret until the end
    kind       text not null,
    rated      integer not null,
    clock_ms   bigint not null,
    created_at bigint not null,
    ended_at   bigint,
    result     text
);
create index matches_by_age on matches (created_at, id);
create index matches_by_game on matches (game, created_at, id);
create index matches_live on matches (created_at, id) where ended_at is null;

create table seats (
    match_id text not null references matches (id) on delete cascade,
    seat     integer not null,
    player   text not null,
    game     text not null,
    ended_at bigint,
    primary key (match_id, seat)
);
create index seats_by_player on seats (player, ended_at, match_id);
create index seats_by_player_and_game on seats (player, game, ended_at, match_id);

-- The key is the only lock that a move needs.
create table moves (
    match_id text not null references matches (id) on delete cascade,
    number   integer not null, -- from 1
    seat     integer not null,
    move     text not null,
    forced   text not null,
    thought  text not null,
    made_at  bigint not null,
    primary key (match_id, number)
);

create table standings (
    game   text not null,
    player text not null,
    rated  integer not null,
    games  bigint not null,
    wins   bigint not null,
    draws  bigint not null,
    score  bigint not null,
    primary key (game, player, rated)
);
create index standings_by_player on standings (player);
