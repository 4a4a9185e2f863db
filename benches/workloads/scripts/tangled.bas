; 4,096 ops of tangled `goto`: 256 labels, each with a little work and two ways out.
*l0
f = f * 3 + a + 27
if f % 16 == 13 then goto *l99
goto *l196
*l1
h = h * 3 + a + 86
if h % 16 == 12 then goto *l151
goto *l226
*l2
h = h * 3 + a + 42
if h % 16 == 12 then goto *l144
goto *l138
*l3
a = a * 3 + b + 26
if a % 16 == 10 then goto *l69
goto *l223
*l4
f = f * 3 + d + 28
if f % 16 == 8 then goto *l49
goto *l32
*l5
g = g * 3 + e + 45
if g % 16 == 15 then goto *l120
goto *l237
*l6
b = b * 3 + f + 6
if b % 16 == 2 then goto *l68
goto *l5
*l7
c = c * 3 + b + 69
if c % 16 == 6 then goto *l137
goto *l124
*l8
f = f * 3 + e + 65
if f % 16 == 8 then goto *l188
goto *l174
*l9
f = f * 3 + c + 15
if f % 16 == 9 then goto *l120
goto *l86
*l10
h = h * 3 + b + 75
if h % 16 == 3 then goto *l164
goto *l9
*l11
a = a * 3 + d + 10
if a % 16 == 12 then goto *l75
goto *l244
*l12
c = c * 3 + h + 15
if c % 16 == 12 then goto *l39
goto *l50
*l13
d = d * 3 + e + 11
if d % 16 == 8 then goto *l186
goto *l235
*l14
e = e * 3 + h + 69
if e % 16 == 3 then goto *l234
goto *l109
*l15
e = e * 3 + a + 6
if e % 16 == 9 then goto *l6
goto *l211
*l16
a = a * 3 + h + 53
if a % 16 == 3 then goto *l20
goto *l195
*l17
d = d * 3 + b + 76
if d % 16 == 13 then goto *l82
goto *l36
*l18
b = b * 3 + d + 22
if b % 16 == 7 then goto *l81
goto *l225
*l19
b = b * 3 + d + 49
if b % 16 == 9 then goto *l129
goto *l134
*l20
h = h * 3 + c + 13
if h % 16 == 6 then goto *l162
goto *l21
*l21
a = a * 3 + h + 2
if a % 16 == 9 then goto *l163
goto *l169
*l22
h = h * 3 + d + 41
if h % 16 == 12 then goto *l32
goto *l95
*l23
b = b * 3 + c + 77
if b % 16 == 14 then goto *l57
goto *l230
*l24
e = e * 3 + b + 80
if e % 16 == 15 then goto *l182
goto *l53
*l25
e = e * 3 + b + 70
if e % 16 == 6 then goto *l157
goto *l164
*l26
d = d * 3 + b + 47
if d % 16 == 2 then goto *l143
goto *l151
*l27
b = b * 3 + g + 58
if b % 16 == 2 then goto *l173
goto *l130
*l28
d = d * 3 + h + 40
if d % 16 == 1 then goto *l167
goto *l89
*l29
c = c * 3 + h + 75
if c % 16 == 9 then goto *l125
goto *l102
*l30
f = f * 3 + a + 70
if f % 16 == 2 then goto *l125
goto *l65
*l31
d = d * 3 + a + 32
if d % 16 == 12 then goto *l37
goto *l35
*l32
e = e * 3 + h + 10
if e % 16 == 2 then goto *l11
goto *l137
*l33
a = a * 3 + c + 97
if a % 16 == 11 then goto *l252
goto *l98
*l34
h = h * 3 + g + 20
if h % 16 == 3 then goto *l167
goto *l31
*l35
b = b * 3 + e + 86
if b % 16 == 5 then goto *l91
goto *l132
*l36
c = c * 3 + b + 41
if c % 16 == 9 then goto *l54
goto *l193
*l37
e = e * 3 + b + 27
if e % 16 == 4 then goto *l16
goto *l113
*l38
f = f * 3 + g + 80
if f % 16 == 6 then goto *l91
goto *l13
*l39
e = e * 3 + d + 69
if e % 16 == 5 then goto *l24
goto *l162
*l40
d = d * 3 + c + 9
if d % 16 == 14 then goto *l220
goto *l197
*l41
e = e * 3 + h + 57
if e % 16 == 14 then goto *l5
goto *l27
*l42
g = g * 3 + h + 44
if g % 16 == 5 then goto *l132
goto *l148
*l43
h = h * 3 + a + 83
if h % 16 == 13 then goto *l9
goto *l154
*l44
a = a * 3 + f + 46
if a % 16 == 4 then goto *l64
goto *l192
*l45
c = c * 3 + h + 36
if c % 16 == 12 then goto *l205
goto *l104
*l46
c = c * 3 + e + 12
if c % 16 == 7 then goto *l248
goto *l111
*l47
a = a * 3 + b + 68
if a % 16 == 10 then goto *l224
goto *l25
*l48
d = d * 3 + b + 41
if d % 16 == 15 then goto *l245
goto *l171
*l49
d = d * 3 + f + 53
if d % 16 == 10 then goto *l140
goto *l249
*l50
d = d * 3 + a + 10
if d % 16 == 11 then goto *l81
goto *l221
*l51
d = d * 3 + c + 39
if d % 16 == 9 then goto *l190
goto *l3
*l52
c = c * 3 + f + 90
if c % 16 == 14 then goto *l43
goto *l33
*l53
b = b * 3 + e + 66
if b % 16 == 12 then goto *l90
goto *l201
*l54
c = c * 3 + h + 55
if c % 16 == 6 then goto *l26
goto *l188
*l55
h = h * 3 + f + 51
if h % 16 == 11 then goto *l196
goto *l175
*l56
c = c * 3 + e + 94
if c % 16 == 1 then goto *l46
goto *l135
*l57
e = e * 3 + f + 13
if e % 16 == 8 then goto *l42
goto *l214
*l58
c = c * 3 + g + 79
if c % 16 == 2 then goto *l227
goto *l252
*l59
d = d * 3 + g + 49
if d % 16 == 13 then goto *l203
goto *l141
*l60
c = c * 3 + h + 57
if c % 16 == 4 then goto *l249
goto *l63
*l61
d = d * 3 + a + 56
if d % 16 == 13 then goto *l60
goto *l14
*l62
e = e * 3 + c + 32
if e % 16 == 12 then goto *l2
goto *l122
*l63
d = d * 3 + e + 57
if d % 16 == 0 then goto *l15
goto *l156
*l64
d = d * 3 + g + 34
if d % 16 == 6 then goto *l88
goto *l170
*l65
e = e * 3 + b + 70
if e % 16 == 6 then goto *l139
goto *l16
*l66
e = e * 3 + h + 97
if e % 16 == 8 then goto *l228
goto *l183
*l67
c = c * 3 + e + 46
if c % 16 == 15 then goto *l215
goto *l163
*l68
b = b * 3 + g + 27
if b % 16 == 12 then goto *l104
goto *l233
*l69
e = e * 3 + g + 14
if e % 16 == 0 then goto *l60
goto *l232
*l70
a = a * 3 + e + 38
if a % 16 == 4 then goto *l38
goto *l212
*l71
f = f * 3 + e + 40
if f % 16 == 13 then goto *l182
goto *l139
*l72
f = f * 3 + a + 16
if f % 16 == 14 then goto *l230
goto *l77
*l73
f = f * 3 + c + 70
if f % 16 == 12 then goto *l173
goto *l118
*l74
h = h * 3 + a + 83
if h % 16 == 12 then goto *l195
goto *l117
*l75
d = d * 3 + e + 1
if d % 16 == 8 then goto *l101
goto *l209
*l76
h = h * 3 + e + 67
if h % 16 == 13 then goto *l156
goto *l143
*l77
c = c * 3 + d + 80
if c % 16 == 6 then goto *l184
goto *l48
*l78
a = a * 3 + f + 50
if a % 16 == 13 then goto *l207
goto *l11
*l79
f = f * 3 + g + 80
if f % 16 == 2 then goto *l252
goto *l69
*l80
d = d * 3 + f + 84
if d % 16 == 9 then goto *l10
goto *l73
*l81
g = g * 3 + f + 81
if g % 16 == 4 then goto *l203
goto *l26
*l82
e = e * 3 + g + 23
if e % 16 == 2 then goto *l5
goto *l60
*l83
f = f * 3 + c + 91
if f % 16 == 13 then goto *l155
goto *l116
*l84
c = c * 3 + d + 34
if c % 16 == 15 then goto *l86
goto *l203
*l85
h = h * 3 + e + 6
if h % 16 == 8 then goto *l50
goto *l248
*l86
g = g * 3 + a + 46
if g % 16 == 2 then goto *l226
goto *l4
*l87
a = a * 3 + b + 65
if a % 16 == 5 then goto *l47
goto *l217
*l88
g = g * 3 + f + 89
if g % 16 == 8 then goto *l155
goto *l59
*l89
d = d * 3 + e + 27
if d % 16 == 7 then goto *l170
goto *l136
*l90
e = e * 3 + a + 10
if e % 16 == 11 then goto *l239
goto *l200
*l91
a = a * 3 + b + 39
if a % 16 == 8 then goto *l182
goto *l157
*l92
d = d * 3 + h + 72
if d % 16 == 12 then goto *l88
goto *l245
*l93
h = h * 3 + g + 34
if h % 16 == 10 then goto *l113
goto *l44
*l94
e = e * 3 + h + 91
if e % 16 == 7 then goto *l15
goto *l236
*l95
g = g * 3 + c + 56
if g % 16 == 7 then goto *l137
goto *l140
*l96
d = d * 3 + a + 81
if d % 16 == 5 then goto *l227
goto *l144
*l97
c = c * 3 + e + 34
if c % 16 == 14 then goto *l83
goto *l166
*l98
c = c * 3 + g + 18
if c % 16 == 14 then goto *l184
goto *l1
*l99
e = e * 3 + g + 52
if e % 16 == 7 then goto *l59
goto *l213
*l100
d = d * 3 + f + 88
if d % 16 == 9 then goto *l34
goto *l179
*l101
b = b * 3 + h + 51
if b % 16 == 10 then goto *l252
goto *l180
*l102
b = b * 3 + h + 6
if b % 16 == 1 then goto *l11
goto *l191
*l103
d = d * 3 + f + 5
if d % 16 == 15 then goto *l226
goto *l62
*l104
f = f * 3 + h + 36
if f % 16 == 3 then goto *l88
goto *l167
*l105
b = b * 3 + h + 52
if b % 16 == 7 then goto *l253
goto *l107
*l106
h = h * 3 + d + 97
if h % 16 == 5 then goto *l118
goto *l218
*l107
d = d * 3 + g + 37
if d % 16 == 14 then goto *l199
goto *l83
*l108
d = d * 3 + h + 92
if d % 16 == 8 then goto *l169
goto *l55
*l109
h = h * 3 + e + 15
if h % 16 == 6 then goto *l40
goto *l52
*l110
a = a * 3 + h + 1
if a % 16 == 15 then goto *l163
goto *l99
*l111
g = g * 3 + h + 75
if g % 16 == 9 then goto *l100
goto *l61
*l112
g = g * 3 + b + 98
if g % 16 == 4 then goto *l15
goto *l231
*l113
a = a * 3 + d + 19
if a % 16 == 1 then goto *l194
goto *l96
*l114
e = e * 3 + b + 11
if e % 16 == 14 then goto *l155
goto *l178
*l115
a = a * 3 + h + 69
if a % 16 == 1 then goto *l66
goto *l194
*l116
a = a * 3 + c + 16
if a % 16 == 13 then goto *l46
goto *l67
*l117
d = d * 3 + a + 64
if d % 16 == 4 then goto *l142
goto *l246
*l118
d = d * 3 + f + 58
if d % 16 == 12 then goto *l168
goto *l84
*l119
e = e * 3 + c + 83
if e % 16 == 7 then goto *l125
goto *l187
*l120
a = a * 3 + e + 76
if a % 16 == 5 then goto *l179
goto *l115
*l121
g = g * 3 + e + 90
if g % 16 == 1 then goto *l180
goto *l49
*l122
g = g * 3 + e + 26
if g % 16 == 13 then goto *l35
goto *l8
*l123
e = e * 3 + f + 79
if e % 16 == 2 then goto *l128
goto *l239
*l124
c = c * 3 + a + 20
if c % 16 == 1 then goto *l104
goto *l24
*l125
g = g * 3 + h + 6
if g % 16 == 1 then goto *l46
goto *l94
*l126
h = h * 3 + e + 48
if h % 16 == 3 then goto *l160
goto *l30
*l127
a = a * 3 + b + 69
if a % 16 == 1 then goto *l226
goto *l150
*l128
c = c * 3 + d + 98
if c % 16 == 14 then goto *l12
goto *l182
*l129
e = e * 3 + a + 33
if e % 16 == 10 then goto *l43
goto *l210
*l130
e = e * 3 + a + 50
if e % 16 == 1 then goto *l133
goto *l204
*l131
f = f * 3 + h + 17
if f % 16 == 8 then goto *l194
goto *l253
*l132
b = b * 3 + g + 87
if b % 16 == 9 then goto *l48
goto *l57
*l133
g = g * 3 + h + 32
if g % 16 == 6 then goto *l169
goto *l41
*l134
f = f * 3 + e + 51
if f % 16 == 15 then goto *l53
goto *l17
*l135
c = c * 3 + f + 58
if c % 16 == 0 then goto *l149
goto *l219
*l136
c = c * 3 + b + 48
if c % 16 == 12 then goto *l166
goto *l207
*l137
b = b * 3 + d + 45
if b % 16 == 4 then goto *l33
goto *l149
*l138
a = a * 3 + c + 84
if a % 16 == 10 then goto *l213
goto *l243
*l139
e = e * 3 + c + 46
if e % 16 == 8 then goto *l166
goto *l227
*l140
a = a * 3 + e + 16
if a % 16 == 4 then goto *l162
goto *l93
*l141
f = f * 3 + g + 42
if f % 16 == 2 then goto *l231
goto *l247
*l142
e = e * 3 + d + 59
if e % 16 == 11 then goto *l194
goto *l106
*l143
b = b * 3 + e + 8
if b % 16 == 4 then goto *l24
goto *l42
*l144
h = h * 3 + e + 33
if h % 16 == 7 then goto *l173
goto *l198
*l145
f = f * 3 + g + 83
if f % 16 == 11 then goto *l206
goto *l68
*l146
e = e * 3 + d + 77
if e % 16 == 10 then goto *l85
goto *l43
*l147
a = a * 3 + b + 33
if a % 16 == 7 then goto *l68
goto *l79
*l148
b = b * 3 + h + 53
if b % 16 == 1 then goto *l50
goto *l147
*l149
e = e * 3 + f + 14
if e % 16 == 6 then goto *l133
goto *l23
*l150
b = b * 3 + f + 74
if b % 16 == 2 then goto *l37
goto *l72
*l151
d = d * 3 + f + 23
if d % 16 == 13 then goto *l11
goto *l58
*l152
f = f * 3 + g + 63
if f % 16 == 9 then goto *l112
goto *l40
*l153
d = d * 3 + e + 64
if d % 16 == 7 then goto *l217
goto *l202
*l154
h = h * 3 + f + 47
if h % 16 == 6 then goto *l246
goto *l78
*l155
b = b * 3 + g + 33
if b % 16 == 13 then goto *l103
goto *l110
*l156
a = a * 3 + f + 69
if a % 16 == 12 then goto *l249
goto *l105
*l157
b = b * 3 + d + 79
if b % 16 == 13 then goto *l20
goto *l38
*l158
f = f * 3 + g + 59
if f % 16 == 0 then goto *l97
goto *l177
*l159
e = e * 3 + f + 89
if e % 16 == 0 then goto *l61
goto *l19
*l160
e = e * 3 + h + 96
if e % 16 == 10 then goto *l144
goto *l220
*l161
g = g * 3 + e + 67
if g % 16 == 13 then goto *l157
goto *l47
*l162
h = h * 3 + c + 17
if h % 16 == 14 then goto *l71
goto *l82
*l163
c = c * 3 + h + 82
if c % 16 == 0 then goto *l217
goto *l20
*l164
a = a * 3 + c + 54
if a % 16 == 12 then goto *l144
goto *l142
*l165
a = a * 3 + h + 12
if a % 16 == 0 then goto *l196
goto *l158
*l166
e = e * 3 + d + 35
if e % 16 == 11 then goto *l246
goto *l120
*l167
f = f * 3 + d + 59
if f % 16 == 3 then goto *l247
goto *l172
*l168
f = f * 3 + b + 54
if f % 16 == 4 then goto *l9
goto *l160
*l169
c = c * 3 + g + 34
if c % 16 == 11 then goto *l65
goto *l37
*l170
e = e * 3 + d + 34
if e % 16 == 9 then goto *l215
goto *l189
*l171
e = e * 3 + d + 43
if e % 16 == 15 then goto *l110
goto *l129
*l172
h = h * 3 + d + 92
if h % 16 == 13 then goto *l46
goto *l64
*l173
b = b * 3 + h + 27
if b % 16 == 4 then goto *l117
goto *l241
*l174
a = a * 3 + h + 33
if a % 16 == 4 then goto *l245
goto *l100
*l175
b = b * 3 + d + 84
if b % 16 == 5 then goto *l1
goto *l242
*l176
b = b * 3 + d + 79
if b % 16 == 1 then goto *l111
goto *l159
*l177
g = g * 3 + c + 7
if g % 16 == 3 then goto *l214
goto *l71
*l178
b = b * 3 + c + 88
if b % 16 == 8 then goto *l91
goto *l0
*l179
h = h * 3 + g + 91
if h % 16 == 1 then goto *l109
goto *l127
*l180
b = b * 3 + g + 50
if b % 16 == 3 then goto *l229
goto *l152
*l181
e = e * 3 + f + 66
if e % 16 == 15 then goto *l201
goto *l146
*l182
b = b * 3 + e + 62
if b % 16 == 3 then goto *l76
goto *l85
*l183
g = g * 3 + e + 90
if g % 16 == 6 then goto *l85
goto *l15
*l184
e = e * 3 + d + 96
if e % 16 == 9 then goto *l252
goto *l255
*l185
d = d * 3 + g + 98
if d % 16 == 10 then goto *l248
goto *l108
*l186
b = b * 3 + a + 97
if b % 16 == 11 then goto *l136
goto *l54
*l187
a = a * 3 + e + 81
if a % 16 == 14 then goto *l153
goto *l176
*l188
b = b * 3 + h + 66
if b % 16 == 8 then goto *l138
goto *l153
*l189
d = d * 3 + h + 19
if d % 16 == 4 then goto *l131
goto *l70
*l190
d = d * 3 + h + 72
if d % 16 == 1 then goto *l76
goto *l240
*l191
g = g * 3 + c + 36
if g % 16 == 15 then goto *l156
goto *l76
*l192
e = e * 3 + d + 28
if e % 16 == 15 then goto *l188
goto *l103
*l193
h = h * 3 + b + 44
if h % 16 == 5 then goto *l92
goto *l18
*l194
h = h * 3 + e + 20
if h % 16 == 1 then goto *l166
goto *l126
*l195
c = c * 3 + f + 98
if c % 16 == 6 then goto *l161
goto *l205
*l196
h = h * 3 + d + 43
if h % 16 == 3 then goto *l65
goto *l251
*l197
c = c * 3 + f + 33
if c % 16 == 7 then goto *l45
goto *l92
*l198
a = a * 3 + e + 23
if a % 16 == 3 then goto *l115
goto *l34
*l199
d = d * 3 + e + 73
if d % 16 == 9 then goto *l216
goto *l215
*l200
f = f * 3 + a + 3
if f % 16 == 9 then goto *l112
goto *l131
*l201
b = b * 3 + f + 29
if b % 16 == 8 then goto *l174
goto *l97
*l202
e = e * 3 + h + 93
if e % 16 == 12 then goto *l11
goto *l165
*l203
b = b * 3 + c + 45
if b % 16 == 4 then goto *l58
goto *l186
*l204
e = e * 3 + g + 19
if e % 16 == 1 then goto *l177
goto *l22
*l205
b = b * 3 + a + 93
if b % 16 == 3 then goto *l153
goto *l216
*l206
f = f * 3 + b + 35
if f % 16 == 1 then goto *l185
goto *l173
*l207
a = a * 3 + h + 18
if a % 16 == 12 then goto *l190
goto *l121
*l208
d = d * 3 + a + 87
if d % 16 == 10 then goto *l140
goto *l125
*l209
a = a * 3 + e + 42
if a % 16 == 3 then goto *l180
goto *l161
*l210
c = c * 3 + e + 35
if c % 16 == 12 then goto *l46
goto *l128
*l211
h = h * 3 + e + 54
if h % 16 == 12 then goto *l154
goto *l234
*l212
d = d * 3 + f + 39
if d % 16 == 4 then goto *l27
goto *l46
*l213
b = b * 3 + h + 31
if b % 16 == 6 then goto *l222
goto *l228
*l214
e = e * 3 + h + 3
if e % 16 == 8 then goto *l138
goto *l10
*l215
e = e * 3 + d + 17
if e % 16 == 12 then goto *l53
goto *l51
*l216
f = f * 3 + a + 84
if f % 16 == 11 then goto *l15
goto *l145
*l217
e = e * 3 + d + 88
if e % 16 == 4 then goto *l79
goto *l250
*l218
b = b * 3 + e + 19
if b % 16 == 6 then goto *l247
goto *l74
*l219
f = f * 3 + c + 38
if f % 16 == 5 then goto *l79
goto *l185
*l220
g = g * 3 + h + 57
if g % 16 == 12 then goto *l60
goto *l29
*l221
c = c * 3 + h + 38
if c % 16 == 0 then goto *l4
goto *l123
*l222
c = c * 3 + d + 96
if c % 16 == 3 then goto *l235
goto *l119
*l223
a = a * 3 + g + 56
if a % 16 == 13 then goto *l141
goto *l181
*l224
f = f * 3 + d + 52
if f % 16 == 14 then goto *l27
goto *l90
*l225
b = b * 3 + d + 5
if b % 16 == 0 then goto *l21
goto *l101
*l226
b = b * 3 + e + 18
if b % 16 == 11 then goto *l138
goto *l224
*l227
f = f * 3 + g + 61
if f % 16 == 7 then goto *l122
goto *l28
*l228
b = b * 3 + e + 46
if b % 16 == 5 then goto *l59
goto *l7
*l229
a = a * 3 + f + 41
if a % 16 == 13 then goto *l177
goto *l190
*l230
e = e * 3 + f + 81
if e % 16 == 1 then goto *l222
goto *l168
*l231
g = g * 3 + d + 46
if g % 16 == 9 then goto *l174
goto *l56
*l232
h = h * 3 + g + 90
if h % 16 == 7 then goto *l73
goto *l229
*l233
a = a * 3 + c + 87
if a % 16 == 3 then goto *l88
goto *l254
*l234
h = h * 3 + c + 97
if h % 16 == 3 then goto *l11
goto *l222
*l235
h = h * 3 + b + 50
if h % 16 == 5 then goto *l203
goto *l238
*l236
d = d * 3 + a + 32
if d % 16 == 10 then goto *l168
goto *l133
*l237
d = d * 3 + g + 87
if d % 16 == 14 then goto *l241
goto *l81
*l238
f = f * 3 + d + 84
if f % 16 == 6 then goto *l221
goto *l87
*l239
h = h * 3 + d + 70
if h % 16 == 3 then goto *l249
goto *l39
*l240
e = e * 3 + g + 17
if e % 16 == 4 then goto *l6
goto *l45
*l241
g = g * 3 + d + 14
if g % 16 == 0 then goto *l38
goto *l88
*l242
c = c * 3 + d + 49
if c % 16 == 9 then goto *l79
goto *l2
*l243
c = c * 3 + e + 14
if c % 16 == 8 then goto *l9
goto *l6
*l244
h = h * 3 + d + 82
if h % 16 == 7 then goto *l200
goto *l208
*l245
a = a * 3 + e + 32
if a % 16 == 13 then goto *l81
goto *l80
*l246
c = c * 3 + h + 85
if c % 16 == 7 then goto *l38
goto *l206
*l247
c = c * 3 + b + 49
if c % 16 == 0 then goto *l111
goto *l112
*l248
g = g * 3 + b + 6
if g % 16 == 6 then goto *l39
goto *l75
*l249
d = d * 3 + h + 60
if d % 16 == 3 then goto *l24
goto *l91
*l250
g = g * 3 + a + 72
if g % 16 == 3 then goto *l245
goto *l12
*l251
a = a * 3 + e + 31
if a % 16 == 0 then goto *l10
goto *l155
*l252
e = e * 3 + d + 36
if e % 16 == 13 then goto *l85
goto *l184
*l253
c = c * 3 + e + 91
if c % 16 == 10 then goto *l229
goto *l199
*l254
g = g * 3 + e + 22
if g % 16 == 12 then goto *l199
goto *l66
*l255
d = d * 3 + h + 36
if d % 16 == 11 then goto *l77
goto *l114
