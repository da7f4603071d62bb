-- # a schema
-- create_schema
CREATE SCHEMA IF NOT EXISTS `shop-prod`.`marts`

-- # a function
-- create_function
CREATE OR REPLACE FUNCTION `shop-prod`.`marts`.`grams_to_kg`(grams INT64) RETURNS FLOAT64 AS (grams / 1000.0
)

-- # a function with every option
-- NOTICE: BigQuery has no SQL that grants on one function, so grants is left out: grant a role on its dataset, or on the function through IAM
-- create_function
CREATE OR REPLACE FUNCTION `shop-prod`.`marts`.`grams_to_kg`(grams INT64, divisor FLOAT64) RETURNS FLOAT64 AS (CASE WHEN grams IS NULL THEN NULL ELSE (grams / divisor -- note
) END
) OPTIONS (description = 'it\'s a \\ "b" `c` $$ $rocky$ ${x} %s ? {d}\n--\'); DROP TABLE t; /*')

-- # a function that exists
-- create_function
CREATE OR REPLACE FUNCTION `shop-prod`.`marts`.`grams_to_kg`(grams INT64) RETURNS FLOAT64 AS (grams / 1000.0
)

-- # a function with a new signature
-- NOTICE: BigQuery has no SQL that grants on one function, so grants is left out: grant a role on its dataset, or on the function through IAM
-- create_function
CREATE OR REPLACE FUNCTION `shop-prod`.`marts`.`grams_to_kg`(grams INT64, divisor FLOAT64) RETURNS FLOAT64 AS (CASE WHEN grams IS NULL THEN NULL ELSE (grams / divisor -- note
) END
) OPTIONS (description = 'it\'s a \\ "b" `c` $$ $rocky$ ${x} %s ? {d}\n--\'); DROP TABLE t; /*')

-- # a function named with a leading digit
-- create_function
CREATE OR REPLACE FUNCTION `shop-prod`.`marts`.`2kg`(grams INT64) RETURNS FLOAT64 AS (grams / 1000.0
)

-- # dropping a function
-- drop
DROP FUNCTION IF EXISTS `shop-prod`.`marts`.`grams_to_kg`

-- # a table
-- create_table
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales` AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a table that exists
-- check
SELECT ddl FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.TABLES WHERE table_name = 'sales'
-- check
SELECT 'row access policies', NULL FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.ROW_ACCESS_POLICIES WHERE table_name = 'sales'
-- check
SELECT CONCAT('policy tag on ', column_name), column_name FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.COLUMN_FIELD_PATHS WHERE table_name = 'sales' AND ARRAY_LENGTH(policy_tags) > 0
-- create_table, if nothing is attached to it
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales` AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a table that was a view
-- check
SELECT ddl FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.TABLES WHERE table_name = 'sales'
-- stage, if nothing is attached to it
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales__rocky_next` AS
SELECT id, at_time, net FROM raw.sales -- note
-- drop, if nothing is attached to it
DROP VIEW IF EXISTS `shop-prod`.`marts`.`sales`
-- swap, if nothing is attached to it
ALTER TABLE `shop-prod`.`marts`.`sales__rocky_next` RENAME TO `sales`
-- stage, if nothing is attached to it
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales__rocky_next`

-- # a view
-- create_view
CREATE OR REPLACE VIEW `shop-prod`.`marts`.`sales` AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a view that exists
-- check
SELECT ddl FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.TABLES WHERE table_name = 'sales'
-- create_view, if nothing is attached to it
CREATE OR REPLACE VIEW `shop-prod`.`marts`.`sales` AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a view that was a table
-- check
SELECT ddl FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.TABLES WHERE table_name = 'sales'
-- check
SELECT 'row access policies', NULL FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.ROW_ACCESS_POLICIES WHERE table_name = 'sales'
-- check
SELECT CONCAT('policy tag on ', column_name), column_name FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.COLUMN_FIELD_PATHS WHERE table_name = 'sales' AND ARRAY_LENGTH(policy_tags) > 0
-- stage, if nothing is attached to it
CREATE OR REPLACE VIEW `shop-prod`.`marts`.`sales__rocky_view` AS
SELECT id, at_time, net FROM raw.sales -- note
-- stage, if nothing is attached to it
DROP VIEW IF EXISTS `shop-prod`.`marts`.`sales__rocky_view`
-- drop, if nothing is attached to it
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales`
-- create_view, if nothing is attached to it
CREATE OR REPLACE VIEW `shop-prod`.`marts`.`sales` AS
SELECT id, at_time, net FROM raw.sales -- note

-- # a reserved name and a surrogate key
-- create_table
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`order` AS
SELECT *, CAST(TO_HEX(MD5(COALESCE(CAST(id AS STRING), '_dbt_utils_surrogate_key_null_') || '-' || COALESCE(CAST(net AS STRING), '_dbt_utils_surrogate_key_null_'))) AS STRING) AS sale_key FROM (
SELECT id, at_time, net FROM raw.sales -- note
) AS __rocky_keyed

-- # an append
-- stage
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales__rocky_rows_68243871` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 1 DAY)) AS
SELECT id, at_time, net FROM raw.sales -- note
WHERE (at_time > (SELECT MAX(rocky_built.at_time) - INTERVAL 7200 SECOND FROM `shop-prod`.`marts`.`sales` AS rocky_built) OR (at_time IS NOT NULL AND (SELECT MAX(rocky_built.at_time) FROM `shop-prod`.`marts`.`sales` AS rocky_built) IS NULL) OR NOT EXISTS (SELECT 1 FROM `shop-prod`.`marts`.`sales`))
-- check
SELECT column_name, data_type FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.COLUMNS WHERE table_name = 'sales__rocky_rows_68243871' ORDER BY ordinal_position
-- insert
INSERT INTO `shop-prod`.`marts`.`sales` (`id`, `at_time`, `net`) SELECT `id`, `at_time`, `net` FROM `shop-prod`.`marts`.`sales__rocky_rows_68243871`
-- stage
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales__rocky_rows_68243871`

-- # an incremental merge that takes new columns
-- stage
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales__rocky_rows_16061bca` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 1 DAY)) AS
SELECT * FROM (
SELECT id, at_time, net FROM raw.sales -- note
) AS rocky_rows WHERE (at_time > (SELECT MAX(rocky_built.at_time) - INTERVAL 7200 SECOND FROM `shop-prod`.`marts`.`sales` AS rocky_built) OR (at_time IS NOT NULL AND (SELECT MAX(rocky_built.at_time) FROM `shop-prod`.`marts`.`sales` AS rocky_built) IS NULL) OR NOT EXISTS (SELECT 1 FROM `shop-prod`.`marts`.`sales`))
-- check
SELECT column_name, data_type FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.COLUMNS WHERE table_name = 'sales__rocky_rows_16061bca' ORDER BY ordinal_position
-- check
SELECT COUNT(*) AS rocky_count, `id` FROM `shop-prod`.`marts`.`sales__rocky_rows_16061bca` GROUP BY `id` HAVING COUNT(*) > 1 OR `id` IS NULL LIMIT 1
-- check, if the query has no new columns
SELECT COUNT(*) AS rocky_count, rocky_old.`id` FROM `shop-prod`.`marts`.`sales` AS rocky_old JOIN `shop-prod`.`marts`.`sales__rocky_rows_16061bca` AS rocky_new ON rocky_old.`id` = rocky_new.`id` GROUP BY rocky_old.`id` HAVING COUNT(*) > 1 LIMIT 1
-- merge, if the query has no new columns
MERGE INTO `shop-prod`.`marts`.`sales` AS rocky_old
USING `shop-prod`.`marts`.`sales__rocky_rows_16061bca` AS rocky_new ON rocky_old.`id` = rocky_new.`id`
WHEN MATCHED THEN UPDATE SET `at_time` = rocky_new.`at_time`, `net` = rocky_new.`net`
WHEN NOT MATCHED THEN INSERT (`id`, `at_time`, `net`) VALUES (rocky_new.`id`, rocky_new.`at_time`, rocky_new.`net`)
-- alter_table, if the query has new columns
-- Add each new column to shop-prod.marts.sales, then write the rows as above, with those columns too
-- stage
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales__rocky_rows_16061bca`

-- # a first merge
-- stage
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 1 DAY)) AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT COUNT(*) AS rocky_count, id FROM `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` GROUP BY id HAVING COUNT(*) > 1 OR id IS NULL LIMIT 1
-- create_table
CREATE TABLE `shop-prod`.`marts`.`sales` AS
SELECT * FROM `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff`
-- stage
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff`

-- # a merge
-- stage
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 1 DAY)) AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT column_name, data_type FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.COLUMNS WHERE table_name = 'sales__rocky_rows_eef5c9ff' ORDER BY ordinal_position
-- check
SELECT COUNT(*) AS rocky_count, `id`, `at_time` FROM `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` GROUP BY `id`, `at_time` HAVING COUNT(*) > 1 OR `id` IS NULL OR `at_time` IS NULL LIMIT 1
-- check
SELECT COUNT(*) AS rocky_count, rocky_old.`id`, rocky_old.`at_time` FROM `shop-prod`.`marts`.`sales` AS rocky_old JOIN `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` AS rocky_new ON rocky_old.`id` = rocky_new.`id` AND rocky_old.`at_time` = rocky_new.`at_time` GROUP BY rocky_old.`id`, rocky_old.`at_time` HAVING COUNT(*) > 1 LIMIT 1
-- merge
MERGE INTO `shop-prod`.`marts`.`sales` AS rocky_old
USING `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` AS rocky_new ON rocky_old.`id` = rocky_new.`id` AND rocky_old.`at_time` = rocky_new.`at_time`
WHEN MATCHED THEN UPDATE SET `net` = rocky_new.`net`
WHEN NOT MATCHED THEN INSERT (`id`, `at_time`, `net`) VALUES (rocky_new.`id`, rocky_new.`at_time`, rocky_new.`net`)
-- stage
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff`

-- # a merge that updates nothing
-- stage
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 1 DAY)) AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT column_name, data_type FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.COLUMNS WHERE table_name = 'sales__rocky_rows_eef5c9ff' ORDER BY ordinal_position
-- check
SELECT COUNT(*) AS rocky_count, `id` FROM `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` GROUP BY `id` HAVING COUNT(*) > 1 OR `id` IS NULL LIMIT 1
-- check
SELECT COUNT(*) AS rocky_count, rocky_old.`id` FROM `shop-prod`.`marts`.`sales` AS rocky_old JOIN `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` AS rocky_new ON rocky_old.`id` = rocky_new.`id` GROUP BY rocky_old.`id` HAVING COUNT(*) > 1 LIMIT 1
-- merge
MERGE INTO `shop-prod`.`marts`.`sales` AS rocky_old
USING `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` AS rocky_new ON rocky_old.`id` = rocky_new.`id`
WHEN NOT MATCHED THEN INSERT (`id`, `at_time`, `net`) VALUES (rocky_new.`id`, rocky_new.`at_time`, rocky_new.`net`)
-- stage
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff`

-- # delete and insert
-- stage
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 1 DAY)) AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT column_name, data_type FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.COLUMNS WHERE table_name = 'sales__rocky_rows_eef5c9ff' ORDER BY ordinal_position
-- merge
MERGE INTO `shop-prod`.`marts`.`sales` AS rocky_old
USING (
SELECT FALSE AS rocky_gone, `id` AS rocky_1, `at_time` AS rocky_2, `net` AS rocky_3 FROM `shop-prod`.`marts`.`sales` WHERE FALSE
UNION ALL SELECT FALSE, rocky_rows.* FROM `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` AS rocky_rows
UNION ALL SELECT TRUE, `id`, `at_time`, NULL FROM `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` GROUP BY `id`, `at_time`
) AS rocky_new ON rocky_new.rocky_gone AND TO_JSON_STRING(rocky_old.`id`) = TO_JSON_STRING(rocky_new.rocky_1) AND TO_JSON_STRING(rocky_old.`at_time`) = TO_JSON_STRING(rocky_new.rocky_2)
WHEN MATCHED THEN DELETE
WHEN NOT MATCHED AND NOT rocky_new.rocky_gone THEN INSERT (`id`, `at_time`, `net`) VALUES (rocky_new.rocky_1, rocky_new.rocky_2, rocky_new.rocky_3)
-- stage
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff`

-- # a first window
-- stage
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 1 DAY)) AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT at_time FROM `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` WHERE at_time IS NULL OR NOT (at_time >= '2025-03-01' AND at_time < '2025-03-02') LIMIT 1
-- create_table
CREATE TABLE `shop-prod`.`marts`.`sales` AS
SELECT * FROM `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff`
-- stage
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff`

-- # a window
-- stage
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 1 DAY)) AS
SELECT id, at_time, net FROM raw.sales -- note
-- check
SELECT column_name, data_type FROM `shop-prod`.`marts`.INFORMATION_SCHEMA.COLUMNS WHERE table_name = 'sales__rocky_rows_eef5c9ff' ORDER BY ordinal_position
-- check
SELECT `at_time` FROM `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` WHERE `at_time` IS NULL OR NOT (`at_time` >= '2025-03-01' AND `at_time` < '2025-03-02') LIMIT 1
-- merge
MERGE INTO `shop-prod`.`marts`.`sales` AS rocky_old
USING `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff` AS rocky_new ON FALSE
WHEN NOT MATCHED BY SOURCE AND `at_time` >= '2025-03-01' AND `at_time` < '2025-03-02' THEN DELETE
WHEN NOT MATCHED THEN INSERT ROW
-- stage
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales__rocky_rows_eef5c9ff`

-- # a seed
-- stage
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`rates__rocky_rows` (`a boolean` BOOL, `a bigint` INT64, `a double` FLOAT64, `a date` DATE, `a timestamp` TIMESTAMP, `a text` STRING)
-- stage
INSERT INTO `shop-prod`.`marts`.`rates__rocky_rows` VALUES
(CAST('true' AS BOOL), CAST('7' AS INT64), CAST('1.5' AS FLOAT64), CAST('2025-03-01' AS DATE), CAST('2025-03-01 07:00:00' AS TIMESTAMP), CAST('it\'s a \\ "b" `c` $$ $rocky$ ${x} %s ? {d}\n--\'); DROP TABLE t; /*' AS STRING)),
(NULL, NULL, NULL, NULL, NULL, NULL)
-- create_table
CREATE OR REPLACE TABLE `shop-prod`.`marts`.`rates` AS
SELECT * FROM `shop-prod`.`marts`.`rates__rocky_rows`
-- stage
DROP TABLE IF EXISTS `shop-prod`.`marts`.`rates__rocky_rows`

-- # an empty table
-- create_table
CREATE TABLE IF NOT EXISTS `shop-prod`.`marts`.`log` (id INT64, at_time TIMESTAMP, net FLOAT64)

-- # dropping a table
-- drop
DROP TABLE IF EXISTS `shop-prod`.`marts`.`sales`

-- # dropping a schema
-- drop
DROP SCHEMA IF EXISTS `shop-prod`.`marts` RESTRICT

-- # the end of a deploy
