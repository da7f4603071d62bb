SELECT id, zone FROM sent
