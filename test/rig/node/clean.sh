# Removes the state folder $1 and the cgroups that follow it, once standard input closes. That happens
# however the process that started the node ends, and it ends the node too.
read -r _ || true
state=$1
shift
for cgroup; do
  tries=0
  while [ -d "$cgroup" ] && ! find "$cgroup" -depth -type d -delete 2>/dev/null; do
    tries=$((tries + 1))
    [ $tries -lt 600 ] || { echo "$cgroup still has processes" >&2; exit 1; }
    sleep 0.1
  done
done
rm -rf --one-file-system "$state"
