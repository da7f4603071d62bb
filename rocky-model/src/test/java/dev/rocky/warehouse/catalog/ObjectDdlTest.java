package dev.rocky.warehouse.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.sql.SqlSyntax;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The statements are made up from each vendor's manual. */
class ObjectDdlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SNOWFLAKE | create or replace TABLE "t" (ID NUMBER(38,0), MAIL VARCHAR(16777216)); |
          SNOWFLAKE | create or replace TABLE T cluster by (ID)(ID NUMBER(38,0) NOT NULL, MAIL VARCHAR(9) WITH MASKING POLICY D.S.P COMMENT 'no mask here', primary key (ID)) WITH ROW ACCESS POLICY D.S.R ON (ID) COMMENT='x'; | SERVES cluster by; SERVES NOT NULL on id; COMMENT comment on mail; PROTECTS MASKING POLICY D.S.P on mail; SERVES primary key (ID); COMMENT comment; PROTECTS ROW ACCESS POLICY D.S.R
          SNOWFLAKE | create or replace secure view V(ID, MAIL WITH TAG (D.S.PII='yes')) as SELECT 1 AS unique; | PROTECTS secure; PROTECTS TAG (D.S.PII) on mail
          DATABRICKS | CREATE TABLE c.s.t (id STRUCT<unique: INT, b: ARRAY<INT>>, mail STRING) USING delta DEFAULT COLLATION UTF8_BINARY TBLPROPERTIES ('delta.minReaderVersion' = '1') |
          DATABRICKS | CREATE TABLE c.s.t (id INT, mail STRING MASK c.s.hide) USING delta WITH ROW FILTER c.s.f ON (id) TBLPROPERTIES ('delta.constraints.pos' = 'id > 0') | PROTECTS MASK c.s.hide on mail; PROTECTS ROW FILTER c.s.f; SERVES delta.constraints.pos
          BIGQUERY | CREATE TABLE `p.d.t` (id STRUCT<mask INT64, b INT64>, mail STRING) OPTIONS(expiration_timestamp=TIMESTAMP "2030-01-01"); |
          BIGQUERY | CREATE TABLE `p.d.t` (id INT64, mail STRING OPTIONS(description="x")) CLUSTER BY id OPTIONS(kms_key_name="k"); | COMMENT comment on mail; PROTECTS kms_key_name; SERVES CLUSTER BY
          TRINO | CREATE VIEW c.s.v SECURITY DEFINER AS SELECT 1 id ORDER BY 1 |
          TRINO | CREATE VIEW c.s.v COMMENT 'x' SECURITY INVOKER AS SELECT 1 id | COMMENT comment; PROTECTS SECURITY INVOKER
          TRINO | CREATE TABLE c.s.t (id row(mask integer), mail varchar) WITH (format = 'PARQUET', partitioning = ARRAY['id']) | SERVES partitioning
          CLICKHOUSE | CREATE TABLE d.t (`id` Int64, `mail` String) ENGINE = MergeTree ORDER BY tuple() SETTINGS index_granularity = 8192 |
          CLICKHOUSE | CREATE TABLE d.t (`id` Int64, `mail` String CODEC(ZSTD(1))) ENGINE = ReplacingMergeTree ORDER BY id | SERVES CODEC on mail; SERVES ENGINE = ReplacingMergeTree; SERVES ORDER BY
          """)
  void findsWhatAQueryCannotGive(SqlSyntax syntax, String statement, String expected) {
    assertThat(ObjectDdl.of(statement, syntax, List.of("id", "mail")).attachments())
        .extracting(each -> each.role() + " " + each.name())
        .isEqualTo(expected == null ? List.of() : List.of(expected.split("; ")));
  }
}
