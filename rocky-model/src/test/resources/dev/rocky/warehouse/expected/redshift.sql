-- # a schema
-- create_schema
CREATE SCHEMA IF NOT EXISTS marts

-- # a function
-- create_function
CREATE OR REPLACE FUNCTION marts.grams_to_kg(BIGINT) RETURNS DOUBLE PRECISION VOLATILE AS $$ SELECT CAST(($1 / 1000.0
) AS DOUBLE PRECISION) $$ LANGUAGE sql

-- # a function with every option
-- NOTICE: Redshift has no place for a function's description
-- create_function
CREATE OR REPLACE FUNCTION marts.grams_to_kg(BIGINT, DOUBLE PRECISION) RETURNS DOUBLE PRECISION IMMUTABLE AS $$ SELECT CAST((CASE WHEN $1 IS NULL THEN NULL ELSE ($1 / $2
) END
) AS DOUBLE PRECISION) $$ LANGUAGE sql
-- grant
REVOKE EXECUTE ON FUNCTION marts.grams_to_kg(BIGINT, DOUBLE PRECISION) FROM PUBLIC
-- grant
-- Revoke marts.grams_to_kg(BIGINT, DOUBLE PRECISION) from everyone else who has it
-- grant
GRANT EXECUTE ON FUNCTION marts.grams_to_kg(BIGINT, DOUBLE PRECISION) TO analyst

-- # a function that exists
-- create_function
CREATE OR REPLACE FUNCTION marts.grams_to_kg(BIGINT) RETURNS DOUBLE PRECISION VOLATILE AS $$ SELECT CAST(($1 / 1000.0
) AS DOUBLE PRECISION) $$ LANGUAGE sql
-- grant
REVOKE EXECUTE ON FUNCTION marts.grams_to_kg(BIGINT) FROM PUBLIC
-- grant
GRANT EXECUTE ON FUNCTION marts.grams_to_kg(BIGINT) TO "reader"

-- # a function with a new signature
-- NOTICE: Redshift has no place for a function's description
-- check
SELECT DISTINCT vn.nspname, v.relname, CASE WHEN p.oid IS NULL THEN 'reads' ELSE 'calls' END,
  n.nspname, coalesce(t.relname, p.proname), a.attname
FROM pg_depend d JOIN pg_rewrite w ON d.classid = 'pg_rewrite'::regclass AND w.oid = d.objid
JOIN pg_class v ON v.oid = w.ev_class AND v.relkind = 'v'
JOIN pg_namespace vn ON vn.oid = v.relnamespace
LEFT JOIN pg_class t ON d.refclassid = 'pg_class'::regclass AND t.oid = d.refobjid AND t.oid <> v.oid
LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = d.refobjsubid
LEFT JOIN pg_proc p ON d.refclassid = 'pg_proc'::regclass AND p.oid = d.refobjid
JOIN pg_namespace n ON n.oid = coalesce(t.relnamespace, p.pronamespace)
WHERE n.nspname !~ '^(pg_|information_schema$)'
ORDER BY 1, 2, 3, 4, 5
-- drop, if marts.report still depends on it
DROP VIEW marts.report
-- drop
DROP FUNCTION marts.grams_to_kg(bigint)
-- create_function
CREATE OR REPLACE FUNCTION marts.grams_to_kg(BIGINT, DOUBLE PRECISION) RETURNS DOUBLE PRECISION IMMUTABLE AS $$ SELECT CAST((CASE WHEN $1 IS NULL THEN NULL ELSE ($1 / $2
) END
) AS DOUBLE PRECISION) $$ LANGUAGE sql
-- create_view, if marts.report still depends on it
CREATE VIEW marts.report AS
SELECT 1
-- grant
REVOKE EXECUTE ON FUNCTION marts.grams_to_kg(BIGINT, DOUBLE PRECISION) FROM PUBLIC
-- grant
-- Revoke marts.grams_to_kg(BIGINT, DOUBLE PRECISION) from everyone else who has it
-- grant
GRANT EXECUTE ON FUNCTION marts.grams_to_kg(BIGINT, DOUBLE PRECISION) TO analyst

-- # a function named with a leading digit
-- create_function
CREATE OR REPLACE FUNCTION marts."2kg"(BIGINT) RETURNS DOUBLE PRECISION VOLATILE AS $$ SELECT CAST(($1 / 1000.0
) AS DOUBLE PRECISION) $$ LANGUAGE sql

-- # dropping a function
-- drop
DROP FUNCTION marts.grams_to_kg(bigint)

-- # a table
-- create_table
CREATE TABLE marts.sales AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a table that exists
-- create_table
CREATE TABLE marts.sales__rocky_new AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'marts.sales__rocky_new'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
-- delete, if the columns are the same
DELETE FROM marts.sales WHERE TRUE
-- insert, if the columns are the same
INSERT INTO marts.sales SELECT * FROM marts.sales__rocky_new
-- drop, if the columns are the same
DROP TABLE IF EXISTS marts.sales__rocky_new
-- check, if the columns have changed
SELECT DISTINCT vn.nspname, v.relname, CASE WHEN p.oid IS NULL THEN 'reads' ELSE 'calls' END,
  n.nspname, coalesce(t.relname, p.proname), a.attname
FROM pg_depend d JOIN pg_rewrite w ON d.classid = 'pg_rewrite'::regclass AND w.oid = d.objid
JOIN pg_class v ON v.oid = w.ev_class AND v.relkind = 'v'
JOIN pg_namespace vn ON vn.oid = v.relnamespace
LEFT JOIN pg_class t ON d.refclassid = 'pg_class'::regclass AND t.oid = d.refobjid AND t.oid <> v.oid
LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = d.refobjsubid
LEFT JOIN pg_proc p ON d.refclassid = 'pg_proc'::regclass AND p.oid = d.refobjid
JOIN pg_namespace n ON n.oid = coalesce(t.relnamespace, p.pronamespace)
WHERE n.nspname !~ '^(pg_|information_schema$)'
ORDER BY 1, 2, 3, 4, 5
-- drop, if the columns have changed and marts.report still depends on it
DROP VIEW marts.report
-- drop, if the columns have changed
DROP TABLE IF EXISTS marts.sales
-- swap, if the columns have changed
ALTER TABLE marts.sales__rocky_new RENAME TO sales
-- grant, if the columns have changed
GRANT SELECT ON marts.sales TO "reader"
-- create_view, if the columns have changed and marts.report still depends on it
CREATE VIEW marts.report AS
SELECT 1

-- # a table that was a view
-- create_table
CREATE TABLE marts.sales__rocky_new AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT DISTINCT vn.nspname, v.relname, CASE WHEN p.oid IS NULL THEN 'reads' ELSE 'calls' END,
  n.nspname, coalesce(t.relname, p.proname), a.attname
FROM pg_depend d JOIN pg_rewrite w ON d.classid = 'pg_rewrite'::regclass AND w.oid = d.objid
JOIN pg_class v ON v.oid = w.ev_class AND v.relkind = 'v'
JOIN pg_namespace vn ON vn.oid = v.relnamespace
LEFT JOIN pg_class t ON d.refclassid = 'pg_class'::regclass AND t.oid = d.refobjid AND t.oid <> v.oid
LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = d.refobjsubid
LEFT JOIN pg_proc p ON d.refclassid = 'pg_proc'::regclass AND p.oid = d.refobjid
JOIN pg_namespace n ON n.oid = coalesce(t.relnamespace, p.pronamespace)
WHERE n.nspname !~ '^(pg_|information_schema$)'
ORDER BY 1, 2, 3, 4, 5
-- drop, if marts.report still depends on it
DROP VIEW marts.report
-- drop
DROP VIEW IF EXISTS marts.sales
-- swap
ALTER TABLE marts.sales__rocky_new RENAME TO sales
-- grant
GRANT SELECT ON marts.sales TO "reader"
-- create_view, if marts.report still depends on it
CREATE VIEW marts.report AS
SELECT 1

-- # a view
-- create_view
CREATE OR REPLACE VIEW marts.sales AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a view that exists
-- create_view
CREATE VIEW marts.sales__rocky_new AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'marts.sales__rocky_new'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
-- create_view, if the columns are the same
CREATE OR REPLACE VIEW marts.sales AS
SELECT id, at_time, net FROM raw.sales -- note
-- drop, if the columns are the same
DROP VIEW IF EXISTS marts.sales__rocky_new
-- check, if the columns have changed
SELECT DISTINCT vn.nspname, v.relname, CASE WHEN p.oid IS NULL THEN 'reads' ELSE 'calls' END,
  n.nspname, coalesce(t.relname, p.proname), a.attname
FROM pg_depend d JOIN pg_rewrite w ON d.classid = 'pg_rewrite'::regclass AND w.oid = d.objid
JOIN pg_class v ON v.oid = w.ev_class AND v.relkind = 'v'
JOIN pg_namespace vn ON vn.oid = v.relnamespace
LEFT JOIN pg_class t ON d.refclassid = 'pg_class'::regclass AND t.oid = d.refobjid AND t.oid <> v.oid
LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = d.refobjsubid
LEFT JOIN pg_proc p ON d.refclassid = 'pg_proc'::regclass AND p.oid = d.refobjid
JOIN pg_namespace n ON n.oid = coalesce(t.relnamespace, p.pronamespace)
WHERE n.nspname !~ '^(pg_|information_schema$)'
ORDER BY 1, 2, 3, 4, 5
-- drop, if the columns have changed and marts.report still depends on it
DROP VIEW marts.report
-- drop, if the columns have changed
DROP VIEW IF EXISTS marts.sales
-- swap, if the columns have changed
ALTER TABLE marts.sales__rocky_new RENAME TO sales
-- grant, if the columns have changed
GRANT SELECT ON marts.sales TO "reader"
-- create_view, if the columns have changed and marts.report still depends on it
CREATE VIEW marts.report AS
SELECT 1

-- # a view that was a table
-- create_view
CREATE VIEW marts.sales__rocky_new AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT DISTINCT vn.nspname, v.relname, CASE WHEN p.oid IS NULL THEN 'reads' ELSE 'calls' END,
  n.nspname, coalesce(t.relname, p.proname), a.attname
FROM pg_depend d JOIN pg_rewrite w ON d.classid = 'pg_rewrite'::regclass AND w.oid = d.objid
JOIN pg_class v ON v.oid = w.ev_class AND v.relkind = 'v'
JOIN pg_namespace vn ON vn.oid = v.relnamespace
LEFT JOIN pg_class t ON d.refclassid = 'pg_class'::regclass AND t.oid = d.refobjid AND t.oid <> v.oid
LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = d.refobjsubid
LEFT JOIN pg_proc p ON d.refclassid = 'pg_proc'::regclass AND p.oid = d.refobjid
JOIN pg_namespace n ON n.oid = coalesce(t.relnamespace, p.pronamespace)
WHERE n.nspname !~ '^(pg_|information_schema$)'
ORDER BY 1, 2, 3, 4, 5
-- drop, if marts.report still depends on it
DROP VIEW marts.report
-- drop
DROP TABLE IF EXISTS marts.sales
-- swap
ALTER TABLE marts.sales__rocky_new RENAME TO sales
-- grant
GRANT SELECT ON marts.sales TO "reader"
-- create_view, if marts.report still depends on it
CREATE VIEW marts.report AS
SELECT 1

-- # a reserved name and a surrogate key
-- create_table
CREATE TABLE marts."order" AS
SELECT *, CAST(md5(COALESCE(CAST(id AS VARCHAR(65535)), '_dbt_utils_surrogate_key_null_') || '-' || COALESCE(CAST(net AS VARCHAR(65535)), '_dbt_utils_surrogate_key_null_')) AS VARCHAR(65535)) AS sale_key FROM (
SELECT id, at_time, net FROM raw.sales -- note
) AS __rocky_keyed

-- # an append
-- stage
CREATE TABLE marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
WHERE (at_time > (SELECT MAX(rocky_built.at_time) - INTERVAL '7200 seconds' FROM marts.sales AS rocky_built) OR (at_time IS NOT NULL AND (SELECT MAX(rocky_built.at_time) FROM marts.sales AS rocky_built) IS NULL) OR NOT EXISTS (SELECT 1 FROM marts.sales))
-- alter_table
-- Widen any text column of marts.sales that is too short for the new rows
-- check
SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'marts.sales__rocky_rows'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
-- insert
INSERT INTO marts.sales ("id", "at_time", "net") SELECT "id", "at_time", "net" FROM marts.sales__rocky_rows
-- stage
DROP TABLE IF EXISTS marts.sales__rocky_rows

-- # an incremental merge that takes new columns
-- stage
CREATE TABLE marts.sales__rocky_rows AS
SELECT * FROM (
SELECT id, at_time, net FROM raw.sales -- note
) AS rocky_rows WHERE (at_time > (SELECT MAX(rocky_built.at_time) - INTERVAL '7200 seconds' FROM marts.sales AS rocky_built) OR (at_time IS NOT NULL AND (SELECT MAX(rocky_built.at_time) FROM marts.sales AS rocky_built) IS NULL) OR NOT EXISTS (SELECT 1 FROM marts.sales))
-- alter_table
-- Widen any text column of marts.sales that is too short for the new rows
-- check
SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'marts.sales__rocky_rows'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
-- check
SELECT COUNT(*) AS rocky_count, "id" FROM marts.sales__rocky_rows GROUP BY "id" HAVING COUNT(*) > 1 OR "id" IS NULL LIMIT 1
-- check, if the query has no new columns
SELECT COUNT(*) AS rocky_count, rocky_old."id" FROM marts.sales AS rocky_old JOIN marts.sales__rocky_rows AS rocky_new ON rocky_old."id" = rocky_new."id" GROUP BY rocky_old."id" HAVING COUNT(*) > 1 LIMIT 1
-- merge, if the query has no new columns
UPDATE marts.sales SET "at_time" = rocky_new."at_time", "net" = rocky_new."net"
FROM marts.sales__rocky_rows AS rocky_new WHERE marts.sales."id" = rocky_new."id"
-- merge, if the query has no new columns
INSERT INTO marts.sales ("id", "at_time", "net")
SELECT "id", "at_time", "net" FROM marts.sales__rocky_rows AS rocky_new
WHERE NOT EXISTS (SELECT 1 FROM marts.sales WHERE marts.sales."id" = rocky_new."id")
-- alter_table, if the query has new columns
-- Add each new column to marts.sales, then write the rows as above, with those columns too
-- stage
DROP TABLE IF EXISTS marts.sales__rocky_rows

-- # a first merge
-- stage
CREATE TABLE marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT COUNT(*) AS rocky_count, id FROM marts.sales__rocky_rows GROUP BY id HAVING COUNT(*) > 1 OR id IS NULL LIMIT 1
-- create_table
CREATE TABLE marts.sales AS
SELECT * FROM marts.sales__rocky_rows
-- stage
DROP TABLE IF EXISTS marts.sales__rocky_rows

-- # a merge
-- stage
CREATE TABLE marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- alter_table
-- Widen any text column of marts.sales that is too short for the new rows
-- check
SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'marts.sales__rocky_rows'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
-- check
SELECT COUNT(*) AS rocky_count, "id", "at_time" FROM marts.sales__rocky_rows GROUP BY "id", "at_time" HAVING COUNT(*) > 1 OR "id" IS NULL OR "at_time" IS NULL LIMIT 1
-- check
SELECT COUNT(*) AS rocky_count, rocky_old."id", rocky_old."at_time" FROM marts.sales AS rocky_old JOIN marts.sales__rocky_rows AS rocky_new ON rocky_old."id" = rocky_new."id" AND rocky_old."at_time" = rocky_new."at_time" GROUP BY rocky_old."id", rocky_old."at_time" HAVING COUNT(*) > 1 LIMIT 1
-- merge
UPDATE marts.sales SET "net" = rocky_new."net"
FROM marts.sales__rocky_rows AS rocky_new WHERE marts.sales."id" = rocky_new."id" AND marts.sales."at_time" = rocky_new."at_time"
-- merge
INSERT INTO marts.sales ("id", "at_time", "net")
SELECT "id", "at_time", "net" FROM marts.sales__rocky_rows AS rocky_new
WHERE NOT EXISTS (SELECT 1 FROM marts.sales WHERE marts.sales."id" = rocky_new."id" AND marts.sales."at_time" = rocky_new."at_time")
-- stage
DROP TABLE IF EXISTS marts.sales__rocky_rows

-- # a merge that updates nothing
-- stage
CREATE TABLE marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- alter_table
-- Widen any text column of marts.sales that is too short for the new rows
-- check
SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'marts.sales__rocky_rows'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
-- check
SELECT COUNT(*) AS rocky_count, "id" FROM marts.sales__rocky_rows GROUP BY "id" HAVING COUNT(*) > 1 OR "id" IS NULL LIMIT 1
-- check
SELECT COUNT(*) AS rocky_count, rocky_old."id" FROM marts.sales AS rocky_old JOIN marts.sales__rocky_rows AS rocky_new ON rocky_old."id" = rocky_new."id" GROUP BY rocky_old."id" HAVING COUNT(*) > 1 LIMIT 1
-- merge
INSERT INTO marts.sales ("id", "at_time", "net")
SELECT "id", "at_time", "net" FROM marts.sales__rocky_rows AS rocky_new
WHERE NOT EXISTS (SELECT 1 FROM marts.sales WHERE marts.sales."id" = rocky_new."id")
-- stage
DROP TABLE IF EXISTS marts.sales__rocky_rows

-- # delete and insert
-- stage
CREATE TABLE marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- alter_table
-- Widen any text column of marts.sales that is too short for the new rows
-- check
SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'marts.sales__rocky_rows'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
-- delete
DELETE FROM marts.sales USING (SELECT DISTINCT "id", "at_time" FROM marts.sales__rocky_rows) AS rocky_new WHERE rocky_new."id" = marts.sales."id" AND rocky_new."at_time" = marts.sales."at_time"
-- delete
DELETE FROM marts.sales USING (SELECT DISTINCT "id", "at_time" FROM marts.sales__rocky_rows WHERE "id" IS NULL OR "at_time" IS NULL) AS rocky_new WHERE (rocky_new."id" = marts.sales."id" OR (rocky_new."id" IS NULL AND marts.sales."id" IS NULL)) AND (rocky_new."at_time" = marts.sales."at_time" OR (rocky_new."at_time" IS NULL AND marts.sales."at_time" IS NULL))
-- insert
INSERT INTO marts.sales SELECT * FROM marts.sales__rocky_rows
-- stage
DROP TABLE IF EXISTS marts.sales__rocky_rows

-- # a first window
-- stage
CREATE TABLE marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT at_time FROM marts.sales__rocky_rows WHERE at_time IS NULL OR NOT (at_time >= '2025-03-01 00:00:00' AND at_time < '2025-03-02 00:00:00') LIMIT 1
-- create_table
CREATE TABLE marts.sales AS
SELECT * FROM marts.sales__rocky_rows
-- stage
DROP TABLE IF EXISTS marts.sales__rocky_rows

-- # a window
-- stage
CREATE TABLE marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- alter_table
-- Widen any text column of marts.sales that is too short for the new rows
-- check
SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'marts.sales__rocky_rows'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
-- check
SELECT "at_time" FROM marts.sales__rocky_rows WHERE "at_time" IS NULL OR NOT ("at_time" >= '2025-03-01 00:00:00' AND "at_time" < '2025-03-02 00:00:00') LIMIT 1
-- delete
DELETE FROM marts.sales WHERE "at_time" >= '2025-03-01 00:00:00' AND "at_time" < '2025-03-02 00:00:00'
-- insert
INSERT INTO marts.sales SELECT * FROM marts.sales__rocky_rows
-- stage
DROP TABLE IF EXISTS marts.sales__rocky_rows

-- # a seed
-- stage
CREATE TABLE marts.rates__rocky_rows ("a boolean" BOOLEAN, "a bigint" BIGINT, "a double" DOUBLE PRECISION, "a date" DATE, "a timestamp" TIMESTAMP, "a text" VARCHAR(65535))
-- stage
INSERT INTO marts.rates__rocky_rows VALUES
('true', '7', '1.5', '2025-03-01', '2025-03-01 07:00:00', 'it''s a \\ "b" `c` $$ $rocky$ ${x} %s ? {d}
--''); DROP TABLE t; /*'),
(NULL, NULL, NULL, NULL, NULL, NULL)
-- create_table
CREATE TABLE marts.rates AS
SELECT * FROM marts.rates__rocky_rows
-- stage
DROP TABLE IF EXISTS marts.rates__rocky_rows

-- # an empty table
-- create_table
CREATE TABLE IF NOT EXISTS marts.log (id BIGINT, at_time TIMESTAMP, net DOUBLE PRECISION)

-- # dropping a table
-- drop
DROP TABLE IF EXISTS marts.sales

-- # dropping a schema
-- drop
DROP SCHEMA IF EXISTS marts RESTRICT

-- # the end of a deploy
-- drop
-- Drop the old versions that were kept for a view, once nothing uses them
