while read word first rest; do
  case $word in
    hello) echo ready legal ;;
    new) echo ready ;;
    legal) hole=$first ;;
    go) echo "[PDATA] hole = 2" >&2; echo move $hole ;;
  esac
done
