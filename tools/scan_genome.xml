<tool id="recombtools_scan_genome" name="Scan a genome" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>for meiotic recombination hotspots and coldspots</description>
    <macros>
        <import>macros.xml</import>
        <xml name="window_options">
            <section name="options" title="Windows and cut-off" expanded="false">
                <param argument="--window" type="integer" min="50" optional="true" label="Window (bp)" help="For models of hot and cold sequences. Empty uses the model's own."/>
                <param argument="--step" type="integer" min="1" optional="true" label="Step between windows (bp)" help="Empty means no overlap."/>
                <param argument="--strand" type="boolean" truevalue="--strand plus" falsevalue="" label="Read only the plus strand" help="As the RF-DYMHC paper did. Otherwise both strands are averaged."/>
                <expand macro="min_ri"/>
                <yield/>
            </section>
        </xml>
    </macros>
    <expand macro="about">
        <edam_operation>operation_0253</edam_operation>
    </expand>
    <command detect_errors="exit_code"><![CDATA[
        @FUNCTIONS@
        scan-genome $genome_path($genome)
        --model $model_name($model)
        #if $model.source in ('yeast', 'history')
            $optional('--min-probability', $model.options.min_probability)
        #end if
        #if $model.source != 'yeast'
            $optional('--window', $model.options.window)
            $optional('--step', $model.options.step)
            $optional('--min-ri', $model.options.min_ri)
            $model.options.strand
        #end if
        @LIMITS@
        -o '$spots'
        #for $flag, $name in [('--spots-tsv', 'ranked'), ('--tsv', 'windows'), ('--bigwig', 'probability'), ('--bedgraph', 'probability_text'), ('--strength-bigwig', 'strength'), ('--strength-bedgraph', 'strength_text')]
            #if $name in ($extra.value or [])
                $flag '$getVar($name)'
            #end if
        #end for
        @THREADS@
    ]]></command>
    <inputs>
        <expand macro="genome"/>
        <conditional name="model">
            <expand macro="model_source">
                <expand macro="option_yeast"/>
                <expand macro="options_papers"/>
            </expand>
            <when value="history">
                <expand macro="model_file"/>
                <expand macro="window_options">
                    <expand macro="min_probability"/>
                </expand>
            </when>
            <when value="yeast">
                <section name="options" title="Cut-off" expanded="false">
                    <expand macro="min_probability"/>
                </section>
            </when>
            <when value="rf-dymhc">
                <expand macro="window_options"/>
            </when>
            <when value="pstnp-svm">
                <expand macro="window_options"/>
            </when>
        </conditional>
        <param name="extra" type="select" display="checkboxes" multiple="true" optional="true" label="Outputs beside the spots" help="Strength needs the yeast model, or one trained on a map with strengths. bigWig holds up to 30,000 sequences.">
            <option value="ranked" selected="true">Table of spots, strongest first</option>
            <option value="probability" selected="true">Hotspot probability track (bigWig)</option>
            <option value="strength">Break strength track (bigWig)</option>
            <option value="probability_text">Hotspot probability track (bedGraph)</option>
            <option value="strength_text">Break strength track (bedGraph)</option>
            <option value="windows">Table of every window</option>
        </param>
        <expand macro="limits"/>
    </inputs>
    <outputs>
        <data name="spots" format="bed" label="${tool.name} on ${on_string or 'a built-in genome'}: spots">
            <expand macro="dbkey_of_genome"/>
        </data>
        <data name="ranked" format="tabular" label="${tool.name} on ${on_string or 'a built-in genome'}: ranked spots">
            <filter>extra and 'ranked' in extra</filter>
            <expand macro="dbkey_of_genome"/>
        </data>
        <data name="probability" format="bigwig" label="${tool.name} on ${on_string or 'a built-in genome'}: probability">
            <filter>extra and 'probability' in extra</filter>
            <expand macro="dbkey_of_genome"/>
        </data>
        <data name="strength" format="bigwig" label="${tool.name} on ${on_string or 'a built-in genome'}: strength">
            <filter>extra and 'strength' in extra</filter>
            <expand macro="dbkey_of_genome"/>
        </data>
        <data name="probability_text" format="bedgraph" label="${tool.name} on ${on_string or 'a built-in genome'}: probability (bedGraph)">
            <filter>extra and 'probability_text' in extra</filter>
            <expand macro="dbkey_of_genome"/>
        </data>
        <data name="strength_text" format="bedgraph" label="${tool.name} on ${on_string or 'a built-in genome'}: strength (bedGraph)">
            <filter>extra and 'strength_text' in extra</filter>
            <expand macro="dbkey_of_genome"/>
        </data>
        <data name="windows" format="tabular" label="${tool.name} on ${on_string or 'a built-in genome'}: windows">
            <filter>extra and 'windows' in extra</filter>
            <expand macro="dbkey_of_genome"/>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="4">
            <conditional name="genome">
                <param name="source" value="history"/>
                <param name="fasta" value="chrI.fa.gz" ftype="fasta.gz" dbkey="sacCer3"/>
            </conditional>
            <conditional name="model">
                <param name="source" value="yeast"/>
            </conditional>
            <param name="extra" value="ranked,strength,strength_text"/>
            <output name="spots" ftype="bed">
                <metadata name="dbkey" value="sacCer3"/>
                <assert_contents>
                    <has_n_columns n="9"/>
                    <has_text_matching expression="chrI\t\d+\t\d+\thot_40\t"/>
                </assert_contents>
            </output>
            <output name="ranked">
                <assert_contents>
                    <has_text text="summit"/>
                </assert_contents>
            </output>
            <output name="strength" ftype="bigwig">
                <assert_contents>
                    <has_size min="10000"/>
                </assert_contents>
            </output>
            <output name="strength_text">
                <assert_contents>
                    <has_n_lines n="4605"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="2">
            <conditional name="genome">
                <param name="source" value="built_in"/>
                <param name="entry" value="yeast_chrI"/>
            </conditional>
            <conditional name="model">
                <param name="source" value="rf-dymhc"/>
                <section name="options">
                    <param name="window" value="1000"/>
                </section>
            </conditional>
            <param name="extra" value="windows"/>
            <output name="spots">
                <metadata name="dbkey" value="sacCer3"/>
                <assert_contents>
                    <has_text text="hot_1"/>
                </assert_contents>
            </output>
            <output name="windows">
                <assert_contents>
                    <has_n_lines n="231"/>
                </assert_contents>
            </output>
        </test>
        <test expect_failure="true">
            <conditional name="genome">
                <param name="source" value="built_in"/>
                <param name="entry" value="yeast_chrI"/>
            </conditional>
            <conditional name="model">
                <param name="source" value="yeast"/>
            </conditional>
            <section name="limits">
                <param name="chroms" value="$(echo chrI)"/>
            </section>
            <assert_stderr>
                <has_text text="'$(echo chrI)' is not in"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Predicts from sequence alone where a genome or a construct breaks in meiosis. For budding yeast, choose the **yeast**
model. For another species, first use **Train a model** with a measured map.

**Outputs**

- **Spots**: hotspots in red and coldspots in blue. The score is 1000 times the hotspot probability. If the genome has a
  database/build set, the dataset has links to open it in IGV or UCSC.
- **Ranked spots**: the same, strongest first, with each summit.
- **Probability**: the chance that a place lies in a hotspot.
- **Strength**: how many breaks to expect. 1 is the average of the training genome; a strong hotspot is above 20.

To see a picture, give the spots and a track to **Plot spots**.

@BREAKS@
    ]]></help>
    <expand macro="citations"/>
</tool>
