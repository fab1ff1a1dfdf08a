services:
  tribunal:
    build: .
    env_file: .env
    environment:
      # Over any paths in .env, which are the host's.
      TRIBUNAL_DB: /data/tribunal.db
      TRIBUNAL_BACKUP_DIR: /data/backups
    volumes:
      - data:/data
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Discord resets a token that logs in 1,000 times a day. Docker waits at most a minute, which would be 1,440.
    restart: on-failure:20
    stop_grace_period: 20s

volumes:
  data:
