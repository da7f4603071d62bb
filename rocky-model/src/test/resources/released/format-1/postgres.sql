CREATE SCHEMA marts;
CREATE SCHEMA raw;
CREATE SCHEMA rocky_state;
CREATE SCHEMA seeds;
CREATE SCHEMA util;
CREATE FUNCTION util.kg(grams bigint) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    AS $$ SELECT grams / 1000.0
$$;
COMMENT ON FUNCTION util.kg(grams bigint) IS 'Grams as kilograms';
CREATE FUNCTION util.postage(grams bigint, rate bigint DEFAULT 1) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    AS $_$ SELECT CASE WHEN $1 IS NULL OR $2 IS NULL THEN NULL ELSE (util.kg(grams) * rate
) END
$_$;
CREATE TABLE marts.arrivals (
    id integer,
    sent_at timestamp without time zone
);
CREATE TABLE marts.by_zone (
    zone character varying,
    n bigint
);
CREATE TABLE marts.daily (
    dt date,
    n bigint
);
CREATE TABLE marts.priced (
    id integer,
    price double precision
);
CREATE VIEW marts.dear AS
 SELECT priced.id,
    priced.price,
    util.kg((1000)::bigint) AS one
   FROM marts.priced
  WHERE (priced.price > (10)::double precision);
CREATE TABLE marts.history (
    id integer,
    zone character varying
);
CREATE TABLE seeds.rates (
    zone text,
    rate bigint
);
CREATE VIEW marts.zones AS
 SELECT rates.zone
   FROM seeds.rates;
CREATE TABLE raw.parcels (
    id integer,
    zone character varying,
    grams bigint,
    sent_at timestamp without time zone
);
CREATE TABLE rocky_state.rocky_deployments (
    format_version bigint,
    sequence_number bigint,
    event_type text,
    node_kind text,
    node_name text,
    object_catalog text,
    object_schema text,
    object_name text,
    fingerprint text,
    project_name text,
    project_version text,
    destination text,
    deploy_id text,
    recorded_at text,
    details text
);
INSERT INTO marts.arrivals VALUES (1, '2025-03-01 08:00:00');
INSERT INTO marts.arrivals VALUES (2, '2025-03-02 09:00:00');
INSERT INTO marts.by_zone VALUES ('far', 1);
INSERT INTO marts.by_zone VALUES ('near', 1);
INSERT INTO marts.daily VALUES ('2025-03-01', 1);
INSERT INTO marts.daily VALUES ('2025-03-02', 1);
INSERT INTO marts.history VALUES (1, 'near');
INSERT INTO marts.history VALUES (2, 'far');
INSERT INTO marts.priced VALUES (2, 45);
INSERT INTO marts.priced VALUES (1, 4);
INSERT INTO raw.parcels VALUES (1, 'near', 2000, '2025-03-01 08:00:00');
INSERT INTO raw.parcels VALUES (2, 'far', 9000, '2025-03-02 09:00:00');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 1, 'deployed', 'model', 'arrivals', '', 'marts', 'arrivals', 'c4dda6df7e0bcfbe16460a0529266b919d37f3f12d1589edae3fda96db5337bc', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"query":"4c770b038bbd3b3f713aebf1265d67206929ffe98c2f779d2e01e4f83d2c033a","settings":"3b321397dc3e6993a2584b0333240ca1951ad103221955a01990b949ed63a9a8"},"inputs":{"source raw.parcels":"newest 2025-03-02 09:00:00"},"calls":[],"definition":"","computed":[],"owed":[]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 4, 'deployed', 'model', 'by_zone', '', 'marts', 'by_zone', '79a11135557c2b50829dfb4403cf349f2944cfc960783df018252dfecf1245f5', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"query":"9a53100a46eed160ce2f226b35fbd2ce3bb349529fb2ac7be4f7a06cfbe507b6","settings":"96023f1a59313552fbc84bd43b6d517df5c3c750af121d8cad6371beaf1b6f42"},"inputs":{},"calls":[],"definition":"","computed":[],"owed":[]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 5, 'deployed', 'function', 'kg', '', 'util', 'kg', '076e418251143bb6ccbf2ca88c90114d68da3a0babb52a5ff16715a8f125d9cb', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"signature":"cde4bd1bff372947df295755dc38c0bb78f4e5f3e8e3878d56fefebebd0d6efe","options":"0d83d1aa33119f9f12e443070dfb8c67e5f40c27145cafdf06731aac998e5e9a","body":"48a72b58dd2b7484180d721f7358bcb3d2547660c7381c6d295d8817f03a83c8"},"inputs":{},"calls":[],"definition":"","computed":[],"owed":[]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 2, 'deployed', 'model', 'zones', '', 'marts', 'zones', 'a62ac13bbce675525d9a462ee231412453c70d3cf253b0c428b0836a3cec7dac', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"query":"fedf190bc87fc7a5e81506f9ee8ddbf5a0ddc68c84a64ce3be0583d71347c8c9","settings":"80075b2ea59fb6c03cdeb88e1e9a717fe0e33f60f8c7c9d727ff74eb855b7214"},"inputs":{},"calls":[],"definition":"","computed":[],"owed":[]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 7, 'deployed', 'function', 'postage', '', 'util', 'postage', 'b7f6c3ee886fafa618d6b55370511ef8422cd14b6957f7c1512e07e5f96175e2', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"signature":"234d707a2dd82ed2f988d8b81e4c508cc7f09298c21bcb3864e97079f05ce363","options":"99a6ef6b4c4dbb511f93ff0525b9d80f7dae65d8ba1d25d767712d366da3ab42","body":"202fe4cec3e908231ffb921c237027634a7d0c85fc1f1e709bda83e231c7db91"},"inputs":{},"calls":["util.kg"],"definition":"","computed":[],"owed":[]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 6, 'deployed', 'model', 'history', '', 'marts', 'history', 'b99761676c5dadbb604a886ed09671ca3ee4fe75ff6c605465973b73ef2e2d0c', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"query":"7f666cf3c041cf36a5569e40e6ec1160621c61c5b8439ec64c1baed445ca366e","settings":"d238146eb6dd334ff322b7dd4413bfbcb9a6f11df6c4fc8c8930006e3daeb424"},"inputs":{},"calls":[],"definition":"","computed":[],"owed":[]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 3, 'deployed', 'model', 'daily', '', 'marts', 'daily', 'b3282d61fbb07d579bfc6eb222786c7d51704e918f49dee2b086f0e8e26972f7', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"query":"89a37239e24fa2b797ff22e222df0917a02eeb77cf61d9e87249e01c556c5d6f","settings":"d0b7cebf0d448bab423e864adcad8c985f881bb1729d1a45233feba52e70f987"},"inputs":{},"calls":[],"definition":"","computed":["2025-03-01T00:00/2025-03-02T00:00"],"owed":["2025-03-02T00:00/2025-03-03T00:00"]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 8, 'deployed', 'model', 'priced', '', 'marts', 'priced', '2b363f63071676d44c75e0454a20c23a3d319711ee6ce3bbba772dec41cc3a6d', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"query":"963dea923878baddfb63777b117d2669722821a8ddb0fc2c90e4e4ec0518b916","settings":"70efdc2e9898e35939f3712e58610aa62c2eccef25765d1b46b05bc1bcbeabe9"},"inputs":{"function postage":"b6ef6e7216bfc6ca36931267"},"calls":[],"definition":"","computed":[],"owed":[]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 10, 'deployed', 'model', 'dear', '', 'marts', 'dear', '38334454c6c95ce8bd59c62b61861b5f45c94dd002e22bb74693946139ed0d04', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"query":"d8b4ecea7845b989e7d2c407502d57f272a58bbfd2badd7a726cb8546d9047fd","settings":"f6824b3bcdaca9b3bc478c0c1c9bc705a752f34cf808cb09f77ca4593b064975"},"inputs":{"function kg":"a88f11b9e7e65024643fbcde","model priced":"3926b98ca5aa0111426ce017"},"calls":["util.kg"],"definition":"","computed":[],"owed":[]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 9, 'deployed', 'model', 'daily', '', 'marts', 'daily', 'b3282d61fbb07d579bfc6eb222786c7d51704e918f49dee2b086f0e8e26972f7', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"query":"89a37239e24fa2b797ff22e222df0917a02eeb77cf61d9e87249e01c556c5d6f","settings":"d0b7cebf0d448bab423e864adcad8c985f881bb1729d1a45233feba52e70f987"},"inputs":{},"calls":[],"definition":"","computed":["2025-03-01T00:00/2025-03-03T00:00"],"owed":[]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 11, 'deployed', 'function', 'kg', '', 'util', 'kg', '076e418251143bb6ccbf2ca88c90114d68da3a0babb52a5ff16715a8f125d9cb', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"signature":"cde4bd1bff372947df295755dc38c0bb78f4e5f3e8e3878d56fefebebd0d6efe","options":"0d83d1aa33119f9f12e443070dfb8c67e5f40c27145cafdf06731aac998e5e9a","body":"48a72b58dd2b7484180d721f7358bcb3d2547660c7381c6d295d8817f03a83c8"},"inputs":{},"calls":[],"definition":"02ab74ac63e866caf79c02866fe9e9738fb1085186a5402490dbd7ad6fa9817a","computed":[],"owed":[]}');
INSERT INTO rocky_state.rocky_deployments VALUES (1, 12, 'deployed', 'function', 'postage', '', 'util', 'postage', 'b7f6c3ee886fafa618d6b55370511ef8422cd14b6957f7c1512e07e5f96175e2', 'shop', '', 'production', 'b6bec70d-4a75-4a2e-970c-953cf7efc3b3', '2026-12-29T14:19:07Z', '{"parts":{"signature":"234d707a2dd82ed2f988d8b81e4c508cc7f09298c21bcb3864e97079f05ce363","options":"99a6ef6b4c4dbb511f93ff0525b9d80f7dae65d8ba1d25d767712d366da3ab42","body":"202fe4cec3e908231ffb921c237027634a7d0c85fc1f1e709bda83e231c7db91"},"inputs":{},"calls":["util.kg"],"definition":"4ea5d976876aa7dc52099d291732ad4cbd950d2880378e4f37822fa4d286aebc","computed":[],"owed":[]}');
INSERT INTO seeds.rates VALUES ('near', 2);
INSERT INTO seeds.rates VALUES ('far', 5);
