# Draws solve-time.svg from the output of `./run bench --long undrawn`.
# Undrawn edges, then the milliseconds that eight positions took.
$times << END
24 1.31
26 0.88
28 1.15
30 1.1
32 1.36
34 5.25
36 17.8
38 174
40 995
42 12700
END
set terminal svg size 640,360 font "sans-serif,13" background "white"
set output "solve-time.svg"
set title "Mean time to solve a 5x5 position, one core"
set xlabel "Undrawn edges"
set ylabel "Milliseconds"
set logscale y
set grid
plot $times using 1:($2/8) with linespoints lw 2 pt 7 lc "#1d4ed8" notitle
