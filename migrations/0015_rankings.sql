CREATE TABLE `rankings` (
	`collection` integer PRIMARY KEY NOT NULL,
	`rule` text NOT NULL,
	`revision` integer NOT NULL,
	`last_change` integer,
	`packed` blob NOT NULL
);
