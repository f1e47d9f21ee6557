while read word first rest; do
  case $word in
    hello) echo ready legal ;;
    new) echo ready ;;
    legal) hole=${rest##* } ;;
    go) echo move $hole ;;
  esac
done
