package dev.rocky.bench;

import dev.rocky.fixture.TestPostgres;
import java.io.IOException;
import java.util.Locale;

/**
 * Measures what full refreshes of the model {@code big} write, against one plain copy of its rows.
 */
record Refreshes(TestPostgres postgres, Timed deploy) {
  private static final int ROUNDS = 4;

  void print() throws IOException {
    postgres.execute(
        "CREATE TABLE orders AS SELECT n::bigint AS id, md5(n::text) AS code, n * 1.5::float8 AS net, now() AS seen FROM generate_series(1, 2000000) n");
    postgres.execute("VACUUM FREEZE orders");
    double start = log();
    postgres.execute("CREATE TABLE copy AS TABLE orders");
    double ofCopy = log() - start;
    deploy.seconds();
    double most = 0;
    for (int round = 0; round < ROUNDS; round++) {
      start = log();
      deploy.seconds();
      most = Math.max(most, log() - start);
    }
    row(
        "WAL of a full refresh of 2 million rows on PostgreSQL, the most of " + ROUNDS,
        most,
        ofCopy,
        "1.5");
    row(
        "The table's size after them",
        megabytes("pg_relation_size('big')"),
        megabytes("pg_relation_size('copy')"),
        "1");
  }

  /** After a checkpoint, so that each round writes its pages' images anew. */
  private double log() {
    postgres.execute("CHECKPOINT");
    return megabytes("pg_current_wal_insert_lsn() - '0/0'");
  }

  private double megabytes(String bytes) {
    return Double.parseDouble(postgres.rows("SELECT " + bytes).get(0)) / (1 << 20);
  }

  private static void row(String work, double size, double against, String target) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f MB | `CREATE TABLE AS`: %.0f MB | %.2f | %s |%n",
        work,
        size,
        against,
        size / against,
        target);
  }
}
