SELECT id, zone, grams, sent_at FROM raw.parcels
