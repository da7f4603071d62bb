SELECT CAST(sent_at AS DATE) AS dt, count(*) AS n FROM raw.parcels WHERE sent_at >= @start_date AND sent_at < @end_date GROUP BY 1
