BEGIN
  EXECUTE ${statement};
END
