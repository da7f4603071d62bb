SELECT zone, count(*) AS n FROM sent GROUP BY zone
