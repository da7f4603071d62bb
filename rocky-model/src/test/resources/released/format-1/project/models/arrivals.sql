SELECT id, sent_at FROM raw.parcels WHERE @incremental_filter
