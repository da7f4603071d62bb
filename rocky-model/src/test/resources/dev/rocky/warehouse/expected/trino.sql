-- # a schema
-- create_schema
CREATE SCHEMA IF NOT EXISTS shop.marts

-- # a table
-- create_table
CREATE TABLE shop.marts.sales AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a table that exists
-- check
SHOW CREATE TABLE shop.marts.sales
-- create_table, if nothing is attached to it
CREATE OR REPLACE TABLE shop.marts.sales AS
SELECT id, at_time, net FROM raw.sales -- note
-- stage, if nothing is attached to it and the connector cannot replace a table
DROP TABLE IF EXISTS shop.marts.sales__rocky_next
-- stage, if nothing is attached to it and the connector cannot replace a table
CREATE TABLE shop.marts.sales__rocky_next AS
SELECT id, at_time, net FROM raw.sales -- note
-- stage, if nothing is attached to it and the connector cannot replace a table
DROP TABLE IF EXISTS shop.marts.sales__rocky_old
-- swap, if nothing is attached to it and the connector cannot replace a table
ALTER TABLE shop.marts.sales RENAME TO shop.marts.sales__rocky_old
-- swap, if nothing is attached to it and the connector cannot replace a table
ALTER TABLE shop.marts.sales__rocky_next RENAME TO shop.marts.sales
-- stage, if nothing is attached to it and the connector cannot replace a table
DROP TABLE IF EXISTS shop.marts.sales__rocky_next
-- stage, if nothing is attached to it and the connector cannot replace a table
DROP TABLE IF EXISTS shop.marts.sales__rocky_old

-- # a table that was a view
-- check
SHOW CREATE VIEW shop.marts.sales
-- check
SELECT grantee_type, grantee, is_grantable FROM "shop".information_schema.table_privileges WHERE table_schema = 'marts' AND table_name = 'sales' AND privilege_type = 'SELECT' AND grantee <> current_user
-- stage, if nothing is attached to it
DROP TABLE IF EXISTS shop.marts.sales__rocky_next
-- stage, if nothing is attached to it
CREATE TABLE shop.marts.sales__rocky_next AS
SELECT id, at_time, net FROM raw.sales -- note
-- drop, if nothing is attached to it
DROP VIEW IF EXISTS shop.marts.sales
-- swap, if nothing is attached to it
ALTER TABLE shop.marts.sales__rocky_next RENAME TO shop.marts.sales
-- stage, if nothing is attached to it
DROP TABLE IF EXISTS shop.marts.sales__rocky_next

-- # a view
-- create_view
CREATE OR REPLACE VIEW shop.marts.sales AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a view that exists
-- check
SHOW CREATE VIEW shop.marts.sales
-- create_view, if nothing is attached to it
CREATE OR REPLACE VIEW shop.marts.sales AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a view that was a table
-- check
SHOW CREATE TABLE shop.marts.sales
-- check
SELECT grantee_type, grantee, is_grantable FROM "shop".information_schema.table_privileges WHERE table_schema = 'marts' AND table_name = 'sales' AND privilege_type = 'SELECT' AND grantee <> current_user
-- stage, if nothing is attached to it
CREATE OR REPLACE VIEW shop.marts.sales__rocky_view AS
SELECT id, at_time, net FROM raw.sales -- note
-- stage, if nothing is attached to it
DROP VIEW IF EXISTS shop.marts.sales__rocky_view
-- drop, if nothing is attached to it
DROP TABLE IF EXISTS shop.marts.sales
-- create_view, if nothing is attached to it
CREATE OR REPLACE VIEW shop.marts.sales AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a reserved name and a surrogate key
-- create_table
CREATE TABLE shop.marts."order" AS
SELECT *, CAST(lower(to_hex(md5(to_utf8(COALESCE(CAST(id AS VARCHAR), '_dbt_utils_surrogate_key_null_') || '-' || COALESCE(CAST(net AS VARCHAR), '_dbt_utils_surrogate_key_null_'))))) AS VARCHAR) AS sale_key FROM (
SELECT id, at_time, net FROM raw.sales -- note
) AS __rocky_keyed

-- # an append
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows
-- stage
CREATE TABLE shop.marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
WHERE (at_time > (SELECT date_add('second', -7200, COALESCE(MAX(rocky_built.at_time), CAST(NULL AS TIMESTAMP(0)))) FROM shop.marts.sales AS rocky_built) OR (at_time IS NOT NULL AND (SELECT MAX(rocky_built.at_time) FROM shop.marts.sales AS rocky_built) IS NULL) OR NOT EXISTS (SELECT 1 FROM shop.marts.sales))
-- alter_table
-- Widen any text column of shop.marts.sales that is too short for the new rows
-- check
DESCRIBE shop.marts.sales__rocky_rows
-- insert
INSERT INTO shop.marts.sales ("id", "at_time", "net") SELECT "id", "at_time", "net" FROM shop.marts.sales__rocky_rows
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows

-- # an incremental merge that takes new columns
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows
-- stage
CREATE TABLE shop.marts.sales__rocky_rows AS
SELECT * FROM (
SELECT id, at_time, net FROM raw.sales -- note
) AS rocky_rows WHERE (at_time > (SELECT date_add('second', -7200, COALESCE(MAX(rocky_built.at_time), CAST(NULL AS TIMESTAMP(0)))) FROM shop.marts.sales AS rocky_built) OR (at_time IS NOT NULL AND (SELECT MAX(rocky_built.at_time) FROM shop.marts.sales AS rocky_built) IS NULL) OR NOT EXISTS (SELECT 1 FROM shop.marts.sales))
-- alter_table
-- Widen any text column of shop.marts.sales that is too short for the new rows
-- check
DESCRIBE shop.marts.sales__rocky_rows
-- check
SELECT COUNT(*) AS rocky_count, "id" FROM shop.marts.sales__rocky_rows GROUP BY "id" HAVING COUNT(*) > 1 OR "id" IS NULL LIMIT 1
-- check, if the query has no new columns
SELECT COUNT(*) AS rocky_count, rocky_old."id" FROM shop.marts.sales AS rocky_old JOIN shop.marts.sales__rocky_rows AS rocky_new ON rocky_old."id" = rocky_new."id" GROUP BY rocky_old."id" HAVING COUNT(*) > 1 LIMIT 1
-- merge, if the query has no new columns
MERGE INTO shop.marts.sales AS rocky_old
USING shop.marts.sales__rocky_rows AS rocky_new ON rocky_old."id" = rocky_new."id"
WHEN MATCHED THEN UPDATE SET "at_time" = rocky_new."at_time", "net" = rocky_new."net"
WHEN NOT MATCHED THEN INSERT ("id", "at_time", "net") VALUES (rocky_new."id", rocky_new."at_time", rocky_new."net")
-- alter_table, if the query has new columns
-- Add each new column to shop.marts.sales, then write the rows as above, with those columns too
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows

-- # a first merge
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows
-- stage
CREATE TABLE shop.marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT COUNT(*) AS rocky_count, id FROM shop.marts.sales__rocky_rows GROUP BY id HAVING COUNT(*) > 1 OR id IS NULL LIMIT 1
-- create_table
CREATE TABLE shop.marts.sales AS
SELECT * FROM shop.marts.sales__rocky_rows
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows

-- # a merge
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows
-- stage
CREATE TABLE shop.marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- alter_table
-- Widen any text column of shop.marts.sales that is too short for the new rows
-- check
DESCRIBE shop.marts.sales__rocky_rows
-- check
SELECT COUNT(*) AS rocky_count, "id", "at_time" FROM shop.marts.sales__rocky_rows GROUP BY "id", "at_time" HAVING COUNT(*) > 1 OR "id" IS NULL OR "at_time" IS NULL LIMIT 1
-- check
SELECT COUNT(*) AS rocky_count, rocky_old."id", rocky_old."at_time" FROM shop.marts.sales AS rocky_old JOIN shop.marts.sales__rocky_rows AS rocky_new ON rocky_old."id" = rocky_new."id" AND rocky_old."at_time" = rocky_new."at_time" GROUP BY rocky_old."id", rocky_old."at_time" HAVING COUNT(*) > 1 LIMIT 1
-- merge
MERGE INTO shop.marts.sales AS rocky_old
USING shop.marts.sales__rocky_rows AS rocky_new ON rocky_old."id" = rocky_new."id" AND rocky_old."at_time" = rocky_new."at_time"
WHEN MATCHED THEN UPDATE SET "net" = rocky_new."net"
WHEN NOT MATCHED THEN INSERT ("id", "at_time", "net") VALUES (rocky_new."id", rocky_new."at_time", rocky_new."net")
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows

-- # a merge that updates nothing
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows
-- stage
CREATE TABLE shop.marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- alter_table
-- Widen any text column of shop.marts.sales that is too short for the new rows
-- check
DESCRIBE shop.marts.sales__rocky_rows
-- check
SELECT COUNT(*) AS rocky_count, "id" FROM shop.marts.sales__rocky_rows GROUP BY "id" HAVING COUNT(*) > 1 OR "id" IS NULL LIMIT 1
-- check
SELECT COUNT(*) AS rocky_count, rocky_old."id" FROM shop.marts.sales AS rocky_old JOIN shop.marts.sales__rocky_rows AS rocky_new ON rocky_old."id" = rocky_new."id" GROUP BY rocky_old."id" HAVING COUNT(*) > 1 LIMIT 1
-- merge
MERGE INTO shop.marts.sales AS rocky_old
USING shop.marts.sales__rocky_rows AS rocky_new ON rocky_old."id" = rocky_new."id"
WHEN NOT MATCHED THEN INSERT ("id", "at_time", "net") VALUES (rocky_new."id", rocky_new."at_time", rocky_new."net")
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows

-- # delete and insert
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows
-- stage
CREATE TABLE shop.marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- alter_table
-- Widen any text column of shop.marts.sales that is too short for the new rows
-- check
DESCRIBE shop.marts.sales__rocky_rows
-- merge
MERGE INTO shop.marts.sales AS rocky_old
USING (
SELECT FALSE AS rocky_gone, "id" AS rocky_1, "at_time" AS rocky_2, "net" AS rocky_3 FROM shop.marts.sales WHERE FALSE
UNION ALL SELECT FALSE, rocky_rows.* FROM shop.marts.sales__rocky_rows AS rocky_rows
UNION ALL SELECT TRUE, "id", "at_time", NULL FROM shop.marts.sales__rocky_rows GROUP BY "id", "at_time"
) AS rocky_new ON rocky_new.rocky_gone AND rocky_old."id" IS NOT DISTINCT FROM rocky_new.rocky_1 AND rocky_old."at_time" IS NOT DISTINCT FROM rocky_new.rocky_2
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND NOT rocky_new.rocky_gone THEN INSERT ("id", "at_time", "net") VALUES (rocky_new.rocky_1, rocky_new.rocky_2, rocky_new.rocky_3)
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows

-- # a first window
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows
-- stage
CREATE TABLE shop.marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT at_time FROM shop.marts.sales__rocky_rows WHERE at_time IS NULL OR NOT (at_time >= TIMESTAMP '2025-03-01 00:00:00' AND at_time < TIMESTAMP '2025-03-02 00:00:00') LIMIT 1
-- create_table
CREATE TABLE shop.marts.sales AS
SELECT * FROM shop.marts.sales__rocky_rows
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows

-- # a window
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows
-- stage
CREATE TABLE shop.marts.sales__rocky_rows AS
SELECT id, at_time, net FROM raw.sales -- note
-- alter_table
-- Widen any text column of shop.marts.sales that is too short for the new rows
-- check
DESCRIBE shop.marts.sales__rocky_rows
-- check
SELECT "at_time" FROM shop.marts.sales__rocky_rows WHERE "at_time" IS NULL OR NOT ("at_time" >= TIMESTAMP '2025-03-01 00:00:00' AND "at_time" < TIMESTAMP '2025-03-02 00:00:00') LIMIT 1
-- merge
MERGE INTO shop.marts.sales AS rocky_old
USING (
SELECT FALSE AS rocky_gone, "id" AS rocky_1, "at_time" AS rocky_2, "net" AS rocky_3 FROM shop.marts.sales WHERE FALSE
UNION ALL SELECT FALSE, rocky_rows.* FROM shop.marts.sales__rocky_rows AS rocky_rows
UNION ALL SELECT TRUE, NULL, NULL, NULL
) AS rocky_new ON rocky_new.rocky_gone AND "at_time" >= TIMESTAMP '2025-03-01 00:00:00' AND "at_time" < TIMESTAMP '2025-03-02 00:00:00'
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND NOT rocky_new.rocky_gone THEN INSERT ("id", "at_time", "net") VALUES (rocky_new.rocky_1, rocky_new.rocky_2, rocky_new.rocky_3)
-- delete, if the connector cannot merge
DELETE FROM shop.marts.sales WHERE "at_time" >= TIMESTAMP '2025-03-01 00:00:00' AND "at_time" < TIMESTAMP '2025-03-02 00:00:00'
-- insert, if the connector cannot merge
INSERT INTO shop.marts.sales SELECT * FROM shop.marts.sales__rocky_rows
-- stage
DROP TABLE IF EXISTS shop.marts.sales__rocky_rows

-- # a seed
-- stage
DROP TABLE IF EXISTS shop.marts.rates__rocky_rows
-- stage
CREATE TABLE shop.marts.rates__rocky_rows ("a boolean" BOOLEAN, "a bigint" BIGINT, "a double" DOUBLE, "a date" DATE, "a timestamp" TIMESTAMP(6), "a text" VARCHAR)
-- stage
INSERT INTO shop.marts.rates__rocky_rows VALUES
(CAST('true' AS BOOLEAN), CAST('7' AS BIGINT), CAST('1.5' AS DOUBLE), CAST('2025-03-01' AS DATE), CAST('2025-03-01 07:00:00' AS TIMESTAMP(6)), CAST('it''s a \ "b" `c` $$ $rocky$ ${x} %s ? {d}
--''); DROP TABLE t; /*' AS VARCHAR)),
(NULL, NULL, NULL, NULL, NULL, NULL)
-- create_table
CREATE TABLE shop.marts.rates AS
SELECT * FROM shop.marts.rates__rocky_rows
-- stage
DROP TABLE IF EXISTS shop.marts.rates__rocky_rows

-- # an empty table
-- create_table
CREATE TABLE IF NOT EXISTS shop.marts.log (id BIGINT, at_time TIMESTAMP(6), net DOUBLE)

-- # dropping a table
-- drop
DROP TABLE IF EXISTS shop.marts.sales

-- # dropping a schema
-- drop
DROP SCHEMA IF EXISTS shop.marts RESTRICT

-- # the end of a deploy
