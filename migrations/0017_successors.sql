CREATE TABLE `successors` (
	`collection` integer NOT NULL,
	`url` text NOT NULL,
	`target` text,
	PRIMARY KEY(`collection`, `url`)
);
