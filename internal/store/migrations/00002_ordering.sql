-- +goose Up
create table menus (
    id         text primary key, -- the start of the document's hash
    summary    text not null,
    document   text not null,
    created_at bigint not null
);
create index menus_by_age on menus (created_at, id);

create table duels (
    id         text primary key,
    summary    text not null,
    events     text not null,
    menu       text not null, -- empty unless the menu came with the request
    record     text not null, -- empty until the end, and if there is no result
    created_at bigint not null,
    ended_at   bigint
);
create index duels_by_age on duels (created_at, id);
create index duels_live on duels (created_at, id) where ended_at is null;
