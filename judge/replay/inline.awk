# Copies a page, with the text of each linked style sheet and script in place of its link.
function paste(element, file,    line, status) {
  print "<" element ">"
  while ((status = (getline line < (folder "/" file))) > 0) print line
  if (status < 0) {
    print FILENAME ": cannot read " file > "/dev/stderr"
    exit 1
  }
  print "</" element ">"
}
BEGIN { FS = "\"" }
/<link rel="stylesheet" href=/ { paste("style", $4); next }
/<script src=/ { paste("script", $2); next }
{ print }
