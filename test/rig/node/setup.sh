# Runs as root of the node's new namespaces, in its state folder, and then becomes the command in "$@".
hostname "$NODE_NAME"

mount --make-rprivate /
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t tmpfs tmpfs /sys/fs/cgroup
for hierarchy in $(cut -d: -f2 /proc/self/cgroup); do
  mkdir "/sys/fs/cgroup/${hierarchy#name=}"
  mount -t cgroup -o "$hierarchy" cgroup "/sys/fs/cgroup/${hierarchy#name=}"
done
mount -t tmpfs tmpfs /run
mkdir lib log
touch hosts resolv.conf
mount --bind lib /var/lib
mount --bind log /var/log
mount --bind hosts /etc/hosts
mount --bind resolv.conf /etc/resolv.conf
mount --make-rshared /

# There is no link to the machine and no default route, so no traffic can leave.
ip link set lo up
ip link add node type bridge
ip address add "$NODE_ADDRESS/24" dev node
ip link set node up
ip route add "$SERVICE_RANGE" dev node
echo 1 >/proc/sys/net/ipv4/ip_forward

exec "$@"
