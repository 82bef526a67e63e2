-- +goose Up
-- What ratings are computed from. A result adds to a few rows, so a leaderboard
-- never reads the matches.
create table sums (
    game    text not null,
    measure text not null,
    player  text not null,
    other   text not null, -- an opponent, a role, or empty
    samples bigint not null,
    weight  double precision not null,
    total   double precision not null,
    ww      double precision not null,
    wt      double precision not null,
    tt      double precision not null,
    primary key (game, measure, player, other)
);

create table tournaments (
    id          text primary key,
    fingerprint text not null, -- equal for the same request
    plan        text not null, -- the schedule; it holds the seed, which is secret until the end
    served      integer not null, -- 1 if a server runs it, and so resumes it
    runner      text not null, -- the one run that may write to it; empty unless it is running
    state       text not null,
    notes       text not null,
    played      bigint not null,
    created_at  bigint not null,
    updated_at  bigint not null
);
create index tournaments_by_age on tournaments (created_at, id);
create index tournaments_by_fingerprint on tournaments (fingerprint, created_at);

-- A game of the plan with no row here is still to be played.
create table tournament_games (
    tournament_id text not null references tournaments (id) on delete cascade,
    number        integer not null,
    outcome       text not null,
    sealed        text not null, -- the match, until every copy of its deal has ended
    primary key (tournament_id, number)
);
