CREATE TABLE "scan_results" (
	"scan" bigint PRIMARY KEY NOT NULL,
	"packed" "bytea" NOT NULL
);
