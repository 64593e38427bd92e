CREATE TABLE `scan_results` (
	`scan` integer PRIMARY KEY NOT NULL,
	`packed` blob NOT NULL
);
